#include "go_asm.h"
#include "textflag.h"

// func indexVector(s *Set, text string) int
TEXT ·indexVector(SB), NOSPLIT, $0-32
	MOVD  s+0(FP), R0
	MOVD  text_base+8(FP), R1
	MOVD  text_len+16(FP), R2
	FMOVQ Set_low(R0), F2
	FMOVQ Set_high(R0), F3
	VMOVI $15, V4.B16
	SUB   $16, R2, R3 // the last offset to read at
	MOVD  ZR, R4

sixteen:
	CMP    R3, R4
	CSEL   GT, R3, R4, R4
	ADD    R4, R1, R5
	VLD1   (R5), [V0.B16]
	VUSHR  $4, V0.B16, V1.B16
	VAND   V4.B16, V0.B16, V0.B16
	VTBL   V0.B16, [V2.B16], V0.B16
	VTBL   V1.B16, [V3.B16], V1.B16
	VAND   V1.B16, V0.B16, V0.B16
	VMOV   V0.D[0], R5
	CBNZ   R5, found
	VMOV   V0.D[1], R5
	ADD    $8, R4
	CBNZ   R5, found
	ADD    $8, R4
	CMP    R2, R4
	BLT    sixteen
	MOVD   R4, ret+24(FP)
	RET

found:
	RBIT R5, R5
	CLZ  R5, R5
	ADD  R5>>3, R4
	MOVD R4, ret+24(FP)
	RET

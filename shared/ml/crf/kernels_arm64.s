#include "textflag.h"

// func addBlocksVector(sums []uint16, step int, blocks []byte, size int, last uint32, numbers []uint32)
TEXT ·addBlocksVector(SB), NOSPLIT, $0-96
	MOVD  sums_base+0(FP), R0
	MOVD  step+24(FP), R1
	MOVD  blocks_base+32(FP), R2
	MOVD  size+56(FP), R3
	MOVWU last+64(FP), R4
	MOVD  numbers_base+72(FP), R5
	MOVD  numbers_len+80(FP), R6

block:
	MOVWU.P 4(R5), R7
	CMP     R4, R7
	CSEL    HI, R4, R7, R7
	MADD    R3, R2, R7, R7 // blocks + number*size
	MOVD    R0, R8
	MOVD    R3, R9

eight:
	VLD1.P 8(R7), [V0.B8]
	VLD1   (R8), [V1.H8]
	VUADDW V0.B8, V1.H8, V1.H8
	VST1.P [V1.H8], 16(R8)
	SUBS   $8, R9
	BNE    eight

	ADD  R1<<1, R0
	SUBS $1, R6
	BNE  block
	RET

// func nearLanesVector(sets []uint64, sums []uint16, width, lane int, beam uint16)
TEXT ·nearLanesVector(SB), NOSPLIT, $0-66
	MOVD  sets_base+0(FP), R0
	MOVD  sets_len+8(FP), R1
	MOVD  sums_base+24(FP), R2
	MOVD  width+48(FP), R3
	MOVD  lane+56(FP), R4
	MOVHU beam+64(FP), R5
	VDUP  R5, V3.H8
	VMOVQ $0x0008000400020001, $0x0080004000200010, V4 // each lane's bit in a set

position:
	TBNZ  $63, R4, best
	MOVHU (R2)(R4<<1), R5
	VDUP  R5, V0.H8
	B     compare

best:
	VEOR V0.B16, V0.B16, V0.B16
	MOVD R2, R6
	MOVD R3, R7

highest:
	VLD1.P 16(R6), [V1.H8]
	VUMAX  V1.H8, V0.H8, V0.H8
	SUBS   $8, R7
	BNE    highest

	// Three rotations leave the highest of the eight in every lane.
	VEXT  $8, V0.B16, V0.B16, V1.B16
	VUMAX V1.H8, V0.H8, V0.H8
	VEXT  $4, V0.B16, V0.B16, V1.B16
	VUMAX V1.H8, V0.H8, V0.H8
	VEXT  $2, V0.B16, V0.B16, V1.B16
	VUMAX V1.H8, V0.H8, V0.H8

compare:
	VUMAX V3.H8, V0.H8, V0.H8
	VSUB  V3.H8, V0.H8, V0.H8 // the floor
	MOVD  ZR, R6
	MOVD  ZR, R7

eight:
	VLD1.P 16(R2), [V1.H8]
	VUMIN  V0.H8, V1.H8, V1.H8
	VCMEQ  V0.H8, V1.H8, V1.H8
	VAND   V4.B16, V1.B16, V1.B16
	VADDV  V1.H8, V1
	VMOV   V1.H[0], R5
	LSL    R7, R5
	ORR    R5, R6
	ADD    $8, R7
	CMP    R3, R7
	BLO    eight

	MOVD.P R6, 8(R0)
	SUBS   $1, R1
	BNE    position
	RET

// func prefetchBlocks(blocks []byte, size int, last uint32, numbers []uint32)
TEXT ·prefetchBlocks(SB), NOSPLIT, $0-64
	MOVD  blocks_base+0(FP), R2
	MOVD  size+24(FP), R3
	MOVWU last+32(FP), R4
	MOVD  numbers_base+40(FP), R5
	MOVD  numbers_len+48(FP), R6
	SUB   $1, R3, R8
	CBZ   R6, done

block:
	MOVWU.P 4(R5), R7
	CMP     R4, R7
	CSEL    HI, R4, R7, R7
	MADD    R3, R2, R7, R7
	PRFM    (R7), PLDL1KEEP
	ADD     R8, R7
	PRFM    (R7), PLDL1KEEP
	SUBS    $1, R6
	BNE     block

done:
	RET

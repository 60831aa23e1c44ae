#include "go_asm.h"
#include "textflag.h"

// OUTSIDE sets a bit of AX for each of the bytes at offset BX that is not in the set.
#define OUTSIDE(bytes, spare, low, high, nibble, zero) \
	VMOVDQU   (SI)(BX*1), bytes;    \
	VPSRLW    $4, bytes, spare;     \
	VPAND     nibble, bytes, bytes; \
	VPAND     nibble, spare, spare; \
	VPSHUFB   bytes, low, bytes;    \
	VPSHUFB   spare, high, spare;   \
	VPAND     spare, bytes, bytes;  \
	VPCMPEQB  zero, bytes, bytes;   \
	VPMOVMSKB bytes, AX

// func indexVector(s *Set, text string) int
TEXT ·indexVector(SB), NOSPLIT, $0-32
	MOVQ           s+0(FP), AX
	MOVQ           text_base+8(FP), SI
	MOVQ           text_len+16(FP), CX
	VBROADCASTI128 Set_low(AX), Y2
	VBROADCASTI128 Set_high(AX), Y3
	MOVL           $15, AX
	VMOVD          AX, X4
	VPBROADCASTB   X4, Y4
	VPXOR          X5, X5, X5
	XORL           BX, BX
	LEAQ           -32(CX), DX
	TESTQ          DX, DX
	JS             rest

wide:
	OUTSIDE(Y0, Y1, Y2, Y3, Y4, Y5)
	INCL AX
	JNZ  found
	ADDQ $32, BX
	CMPQ BX, DX
	JLE  wide

rest:
	ADDQ $16, DX

narrow:
	CMPQ    BX, DX
	CMOVQGT DX, BX
	OUTSIDE(X0, X1, X2, X3, X4, X5)
	XORL    $0xFFFF, AX
	JNZ     found
	ADDQ    $16, BX
	CMPQ    BX, CX
	JLT     narrow
	JMP     done

found:
	BSFL AX, AX
	ADDQ AX, BX

done:
	MOVQ BX, ret+24(FP)
	VZEROUPPER
	RET

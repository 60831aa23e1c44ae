#include "textflag.h"

// func addBlocksVector(sums []uint16, step int, blocks []byte, size int, last uint32, numbers []uint32)
TEXT ·addBlocksVector(SB), NOSPLIT, $0-96
	MOVQ sums_base+0(FP), DI
	MOVQ step+24(FP), R8
	MOVQ blocks_base+32(FP), R9
	MOVQ size+56(FP), R10
	MOVL last+64(FP), R11
	MOVQ numbers_base+72(FP), BX
	MOVQ numbers_len+80(FP), CX

	// Sixteen lanes at a time only if every load lines up with the stores before it.
	// A load that spans two recent stores has to wait for both.
	MOVQ R8, DX
	ORQ  R10, DX
	ANDQ $8, DX

block:
	MOVL    (BX), SI
	CMPL    SI, R11
	CMOVLHI R11, SI
	IMULQ   R10, SI
	ADDQ    R9, SI
	XORL    AX, AX
	TESTQ   DX, DX
	JNZ     eight

sixteen:
	VPMOVZXBW (SI)(AX*1), Y0
	VPADDW    (DI)(AX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, R10
	JB        sixteen
	JMP       next

eight:
	VPMOVZXBW (SI)(AX*1), X0
	VPADDW    (DI)(AX*2), X0, X0
	VMOVDQU   X0, (DI)(AX*2)
	ADDQ      $8, AX
	CMPQ      AX, R10
	JB        eight

next:
	LEAQ (DI)(R8*2), DI
	ADDQ $4, BX
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET

// func nearLanesVector(sets []uint64, sums []uint16, width, lane int, beam uint16)
TEXT ·nearLanesVector(SB), NOSPLIT, $0-66
	MOVQ         sets_base+0(FP), DI
	MOVQ         sets_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	MOVQ         width+48(FP), R8
	MOVQ         lane+56(FP), R9
	MOVWLZX      beam+64(FP), AX
	VMOVD        AX, X3
	VPBROADCASTW X3, X3
	VPCMPEQW     X4, X4, X4 // all ones
	VPXOR        X5, X5, X5

position:
	TESTQ        R9, R9
	JS           best
	VPBROADCASTW (SI)(R9*2), X0
	JMP          compare

best:
	VPXOR X0, X0, X0
	XORL  AX, AX

highest:
	VPMAXUW (SI)(AX*2), X0, X0
	ADDQ    $8, AX
	CMPQ    AX, R8
	JB      highest

	// There is an instruction for the lowest of eight lanes, so invert them around it.
	VPXOR        X4, X0, X0
	VPHMINPOSUW  X0, X0
	VPXOR        X4, X0, X0
	VPBROADCASTW X0, X0

compare:
	VPSUBUSW X3, X0, X0 // the floor
	MOVQ     R8, AX
	XORL     DX, DX

eight:
	VPMINUW   -16(SI)(AX*2), X0, X1
	VPCMPEQW  X0, X1, X1
	VPACKSSWB X5, X1, X1
	VPMOVMSKB X1, BX
	SHLQ      $8, DX
	ORQ       BX, DX
	SUBQ      $8, AX
	JNZ       eight

	MOVQ DX, (DI)
	ADDQ $8, DI
	LEAQ (SI)(R8*2), SI
	DECQ CX
	JNZ  position
	RET

// func prefetchBlocks(blocks []byte, size int, last uint32, numbers []uint32)
TEXT ·prefetchBlocks(SB), NOSPLIT, $0-64
	MOVQ  blocks_base+0(FP), R9
	MOVQ  size+24(FP), R10
	MOVL  last+32(FP), R11
	MOVQ  numbers_base+40(FP), BX
	MOVQ  numbers_len+48(FP), CX
	TESTQ CX, CX
	JZ    done

block:
	MOVL       (BX), SI
	CMPL       SI, R11
	CMOVLHI    R11, SI
	IMULQ      R10, SI
	ADDQ       R9, SI
	PREFETCHT0 (SI)
	PREFETCHT0 -1(SI)(R10*1)
	ADDQ       $4, BX
	DECQ       CX
	JNZ        block

done:
	RET

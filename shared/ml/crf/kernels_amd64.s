#include "go_asm.h"
#include "textflag.h"

// ADD_ROW adds the row that the term in SI and BX has for position CX+n.
#define ADD_ROW(n, sum, row) \
	MOVL      (4*n)(BX)(CX*4), DX; \
	VPMOVZXBW (SI)(DX*1), row;     \
	VPADDW    row, sum, sum

// ADD_TERMS adds every term to one register's worth of lanes, from lane AX on, at four positions.
#define ADD_TERMS(label, a, b, c, d, row) \
	LEAQ    (DI)(AX*2), R12;      \
	LEAQ    (R12)(R8*4), R13;     \
	VMOVDQU (R12), a;             \
	VMOVDQU (R12)(R8*2), b;       \
	VMOVDQU (R13), c;             \
	VMOVDQU (R13)(R8*2), d;       \
	MOVQ    R14, R9;              \
label:                            \
	MOVQ    term_rows(R9), SI;    \
	MOVQ    term_chosen(R9), BX;  \
	ADDQ    AX, SI;               \
	ADD_ROW(0, a, row);           \
	ADD_ROW(1, b, row);           \
	ADD_ROW(2, c, row);           \
	ADD_ROW(3, d, row);           \
	ADDQ    $term__size, R9;      \
	CMPQ    R9, R10;              \
	JB      label;                \
	VMOVDQU a, (R12);             \
	VMOVDQU b, (R12)(R8*2);       \
	VMOVDQU c, (R13);             \
	VMOVDQU d, (R13)(R8*2)

// func addTermsVector(sums []uint16, width int, terms []term)
TEXT ·addTermsVector(SB), NOSPLIT, $0-56
	MOVQ   sums_base+0(FP), DI
	MOVQ   sums_len+8(FP), R11
	LEAQ   (DI)(R11*2), R11 // the end of the sums
	MOVQ   width+24(FP), R8
	MOVQ   terms_len+40(FP), R10
	IMUL3Q $term__size, R10, R10
	MOVQ   terms_base+32(FP), R14
	ADDQ   R14, R10 // the end of the terms
	XORL   CX, CX

positions:
	XORL  AX, AX
	TESTQ $8, R8
	JZ    sixteen
	ADD_TERMS(narrow, X0, X1, X2, X3, X4)
	MOVL  $8, AX
	JMP   more

sixteen:
	ADD_TERMS(wide, Y0, Y1, Y2, Y3, Y4)
	ADDQ $16, AX

more:
	CMPQ AX, R8
	JB   sixteen
	LEAQ (DI)(R8*8), DI
	ADDQ $const_positionsAtOnce, CX
	CMPQ DI, R11
	JB   positions
	VZEROUPPER
	RET

// func addBlocksVector(sums []uint16, blocks []byte, chosen []Block)
TEXT ·addBlocksVector(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R8
	MOVQ blocks_base+24(FP), SI
	MOVQ chosen_base+48(FP), BX

eight:
	VMOVDQU (DI), X0
	MOVQ    chosen_len+56(FP), CX

block:
	ADD_ROW(-1, X0, X1)
	DECQ    CX
	JNZ     block
	VMOVDQU X0, (DI)
	ADDQ    $16, DI
	ADDQ    $8, SI
	SUBQ    $8, R8
	JNZ     eight
	RET

// func nearBestVector(sets []uint64, sums []uint16, width int, beam uint16)
TEXT ·nearBestVector(SB), NOSPLIT, $0-58
	MOVQ         sets_base+0(FP), DI
	MOVQ         sets_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	MOVQ         width+48(FP), R8
	MOVWLZX      beam+56(FP), AX
	VMOVD        AX, X3
	VPBROADCASTW X3, X3
	VPCMPEQW     X4, X4, X4 // all ones
	VPXOR        X5, X5, X5

	// Lanes go in sixteens, after an odd eight.
	MOVQ R8, R10
	ANDQ $8, R10

position:
	VMOVDQU (SI), X0
	MOVQ    R8, AX
	JMP     higher

highest:
	VPMAXUW -16(SI)(AX*2), X0, X0
	VPMAXUW -32(SI)(AX*2), X0, X0
	SUBQ    $16, AX

higher:
	CMPQ AX, R10
	JA   highest

	// There is an instruction for the lowest of eight lanes, so invert them around it.
	VPXOR        X4, X0, X0
	VPHMINPOSUW  X0, X0
	VPXOR        X4, X0, X0
	VPBROADCASTW X0, X0

	VPSUBUSW X3, X0, X0 // the floor
	XORL     DX, DX
	MOVQ     R8, AX
	SUBQ     $16, AX
	JB       eight

sixteen:
	VPSUBUSW  (SI)(AX*2), X0, X1 // zero where a lane reaches the floor
	VPSUBUSW  16(SI)(AX*2), X0, X2
	VPCMPEQW  X5, X1, X1
	VPCMPEQW  X5, X2, X2
	VPACKSSWB X2, X1, X1
	VPMOVMSKB X1, BX
	SHLQ      $16, DX
	ORQ       BX, DX
	SUBQ      $16, AX
	JAE       sixteen
	TESTQ     R10, R10
	JZ        next

eight:
	VPSUBUSW  (SI), X0, X1
	VPCMPEQW  X5, X1, X1
	VPACKSSWB X5, X1, X1
	VPMOVMSKB X1, BX
	SHLQ      $8, DX
	ORQ       BX, DX

next:
	MOVQ DX, (DI)
	ADDQ $8, DI
	LEAQ (SI)(R8*2), SI
	DECQ CX
	JNZ  position
	RET

// func nearReferenceVector(sets []uint8, sums []uint16, b *LaneBeams)
TEXT ·nearReferenceVector(SB), NOSPLIT, $0-56
	MOVQ         sets_base+0(FP), DI
	MOVQ         sets_len+8(FP), CX
	MOVQ         sums_base+24(FP), SI
	MOVQ         b+48(FP), AX
	VMOVDQU      LaneBeams_references(AX), X2
	VMOVDQU      LaneBeams_beams(AX), X3
	VPXOR        X5, X5, X5
	LEAQ         (CX)(CX*1), DX

position:
	VMOVDQU   -16(SI)(DX*8), X0
	VPSHUFB   X2, X0, X1
	VPSUBUSW  X3, X1, X1 // the floors
	VPSUBUSW  X0, X1, X1
	VPCMPEQW  X5, X1, X1
	VPACKSSWB X5, X1, X1
	VPMOVMSKB X1, BX
	MOVB      BX, -1(DI)(CX*1)
	SUBQ      $2, DX
	DECQ      CX
	JNZ       position
	RET

// func hashKeys(hashes, keys []uint64, t *Table)
TEXT ·hashKeys(SB), NOSPLIT, $0-56
	MOVQ hashes_base+0(FP), DI
	MOVQ keys_base+24(FP), SI
	MOVQ keys_len+32(FP), CX
	MOVQ t+48(FP), AX
	MOVQ Table_index(AX), R8
	MOVQ Table_index+8(AX), R9
	SUBL $const_bucketBytes, R9
	MOVQ $const_hashSeed, R10
	MOVQ $const_firstMultiplier, R11
	MOVQ $const_secondMultiplier, R12
	JMP  next

key:
	MOVQ       (SI)(CX*8), AX
	XORQ       R10, AX
	MULQ       R11
	XORQ       DX, AX
	IMULQ      R12, AX
	MOVQ       AX, (DI)(CX*8)
	SHRQ       $24, AX
	ANDL       R9, AX
	PREFETCHT0 (R8)(AX*1)

next:
	DECQ CX
	JNS  key
	RET

// func findBlocks(chosen []Block, hashes []uint64, t *Table)
TEXT ·findBlocks(SB), NOSPLIT, $0-56
	MOVQ chosen_base+0(FP), DI
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), CX
	MOVQ t+48(FP), AX
	MOVQ Table_index(AX), R8
	MOVQ Table_index+8(AX), R9
	SUBL $const_bucketBytes, R9
	MOVL Table_last(AX), R10
	MOVL Table_size(AX), R11
	MOVQ Table_blocks(AX), R12
	LEAQ -1(R12)(R11*1), R13
	MOVL $-1, R14
	JMP  next

hash:
	MOVL       3(SI)(CX*8), BX
	ANDL       R9, BX // the bucket
	MOVL       4(SI)(CX*8), AX
	ANDL       $const_markMask, AX
	MOVL       AX, DX
	XORL       (R8)(BX*1), AX
	XORL       4(R8)(BX*1), DX
	DECL       AX
	DECL       DX
	CMPL       AX, DX
	CMOVLHI    DX, AX
	CMPL       AX, R10
	CMOVLCC    R14, AX
	INCL       AX // the number
	IMULL      R11, AX
	MOVL       AX, (DI)(CX*4)
	PREFETCHT0 (R12)(AX*1)
	PREFETCHT0 (R13)(AX*1)

next:
	DECQ CX
	JNS  hash
	RET

// func prefetchBlocks(chosen []Block, blocks []byte, size int)
TEXT ·prefetchBlocks(SB), NOSPLIT, $0-56
	MOVQ chosen_base+0(FP), BX
	MOVQ chosen_len+8(FP), CX
	MOVQ blocks_base+24(FP), SI
	MOVQ size+48(FP), DI
	ADDQ SI, DI
	JMP  next

block:
	MOVL       (BX)(CX*4), DX
	PREFETCHT0 (SI)(DX*1)
	PREFETCHT0 -1(DI)(DX*1)

next:
	DECQ CX
	JNS  block
	RET

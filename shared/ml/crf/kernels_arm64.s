#include "go_asm.h"
#include "textflag.h"

// ADD_ROW adds the row that the block at R7 has in the table at R2, and moves on to the next block.
#define ADD_ROW(sum) \
	MOVWU.P 4(R7), R8;    \
	FMOVD   (R2)(R8), F4; \
	VUADDW  V4.B8, sum, sum

// func addTermsVector(sums []uint16, width int, terms []term)
TEXT ·addTermsVector(SB), NOSPLIT, $0-56
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R1
	ADD  R1<<1, R0, R1 // the end of the sums
	MOVD width+24(FP), R3
	MOVD ZR, R4        // the position

positions:
	MOVD ZR, R5 // the lane

eight:
	ADD  R5<<1, R0, R10
	ADD  R3<<1, R10, R11
	ADD  R3<<1, R11, R12
	ADD  R3<<1, R12, R13
	VLD1 (R10), [V0.H8]
	VLD1 (R11), [V1.H8]
	VLD1 (R12), [V2.H8]
	VLD1 (R13), [V3.H8]
	MOVD terms_base+32(FP), R6
	MOVD terms_len+40(FP), R9

term:
	MOVD term_rows(R6), R2
	MOVD term_chosen(R6), R7
	ADD  R5, R2
	ADD  R4<<2, R7
	ADD_ROW(V0.H8)
	ADD_ROW(V1.H8)
	ADD_ROW(V2.H8)
	ADD_ROW(V3.H8)
	ADD  $term__size, R6
	SUBS $1, R9
	BNE  term

	VST1 [V0.H8], (R10)
	VST1 [V1.H8], (R11)
	VST1 [V2.H8], (R12)
	VST1 [V3.H8], (R13)
	ADD  $8, R5
	CMP  R3, R5
	BLO  eight

	ADD R3<<3, R0
	ADD $const_positionsAtOnce, R4
	CMP R1, R0
	BLO positions
	RET

// func addBlocksVector(sums []uint16, blocks []byte, chosen []Block)
TEXT ·addBlocksVector(SB), NOSPLIT, $0-72
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R1
	MOVD blocks_base+24(FP), R2

eight:
	VLD1 (R0), [V0.H8]
	MOVD chosen_base+48(FP), R7
	MOVD chosen_len+56(FP), R9

block:
	ADD_ROW(V0.H8)
	SUBS   $1, R9
	BNE    block
	VST1.P [V0.H8], 16(R0)
	ADD    $8, R2
	SUBS   $8, R1
	BNE    eight
	RET

// NEAR puts in R5 the set of the lanes in V1 that reach the floors in V0. V4 has each lane's bit.
#define NEAR \
	VUMIN V0.H8, V1.H8, V1.H8;    \
	VCMEQ V0.H8, V1.H8, V1.H8;    \
	VAND  V4.B16, V1.B16, V1.B16; \
	VADDV V1.H8, V1;              \
	VMOV  V1.H[0], R5

// func nearBestVector(sets []uint64, sums []uint16, width int, beam uint16)
TEXT ·nearBestVector(SB), NOSPLIT, $0-58
	MOVD  sets_base+0(FP), R0
	MOVD  sets_len+8(FP), R1
	MOVD  sums_base+24(FP), R2
	MOVD  width+48(FP), R3
	MOVHU beam+56(FP), R5
	VDUP  R5, V3.H8
	VMOVQ $0x0008000400020001, $0x0080004000200010, V4

position:
	VMOV V3.B16, V0.B16 // so that the floor is not below zero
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
	VSUB  V3.H8, V0.H8, V0.H8
	MOVD  ZR, R6

eight:
	VLD1.P 16(R2), [V1.H8]
	NEAR
	LSL    R7, R5
	ORR    R5, R6
	ADD    $8, R7
	CMP    R3, R7
	BLO    eight

	MOVD.P R6, 8(R0)
	SUBS   $1, R1
	BNE    position
	RET

// func nearReferenceVector(sets []uint8, sums []uint16, b *LaneBeams)
TEXT ·nearReferenceVector(SB), NOSPLIT, $0-56
	MOVD  sets_base+0(FP), R0
	MOVD  sets_len+8(FP), R1
	MOVD  sums_base+24(FP), R2
	MOVD  b+48(FP), R3
	VLD1  (R3), [V2.B16, V3.B16] // the references and the beams
	VMOVQ $0x0008000400020001, $0x0080004000200010, V4

position:
	VLD1.P 16(R2), [V1.H8]
	VTBL   V2.B16, [V1.B16], V0.B16
	VUMAX  V3.H8, V0.H8, V0.H8
	VSUB   V3.H8, V0.H8, V0.H8
	NEAR
	MOVB.P R5, 1(R0)
	SUBS   $1, R1
	BNE    position
	RET

// func hashKeys(hashes, keys []uint64, t *Table)
TEXT ·hashKeys(SB), NOSPLIT, $0-56
	MOVD hashes_base+0(FP), R0
	MOVD keys_base+24(FP), R1
	MOVD keys_len+32(FP), R2
	MOVD t+48(FP), R3
	LDP  Table_index(R3), (R8, R9)
	SUB  $const_bucketBytes, R9
	MOVD $const_hashSeed, R10
	MOVD $const_firstMultiplier, R11
	MOVD $const_secondMultiplier, R12
	B    next

key:
	MOVD.P 8(R1), R4
	EOR    R10, R4
	UMULH  R11, R4, R5
	MUL    R11, R4
	EOR    R5, R4
	MUL    R12, R4
	MOVD.P R4, 8(R0)
	AND    R4>>24, R9, R4
	ADD    R8, R4
	PRFM   (R4), PLDL1KEEP

next:
	SUBS $1, R2
	BPL  key
	RET

// PREFETCH asks for the first and last byte of the block at offset R4, given those of block 0 in R12 and R13.
#define PREFETCH \
	ADD  R12, R4, R5;     \
	PRFM (R5), PLDL1KEEP; \
	ADD  R13, R4, R5;     \
	PRFM (R5), PLDL1KEEP

// func findBlocks(chosen []Block, hashes []uint64, t *Table)
TEXT ·findBlocks(SB), NOSPLIT, $0-56
	MOVD  chosen_base+0(FP), R0
	MOVD  hashes_base+24(FP), R1
	MOVD  hashes_len+32(FP), R2
	MOVD  t+48(FP), R3
	LDP   Table_index(R3), (R8, R9)
	SUB   $const_bucketBytes, R9
	MOVWU Table_last(R3), R10
	MOVWU Table_size(R3), R11
	MOVD  Table_blocks(R3), R12
	ADD   R11, R12, R13
	SUB   $1, R13
	B     next

hash:
	MOVD.P 8(R1), R4
	AND    R4>>24, R9, R5
	ADD    R8, R5
	LDPW   (R5), (R5, R6) // the bucket
	LSR    $32, R4
	AND    $const_markMask, R4
	EORW   R4, R5
	EORW   R4, R6
	SUBW   $1, R5
	SUBW   $1, R6
	CMPW   R6, R5
	CSELW  HI, R6, R5, R5
	CMPW   R10, R5
	CSINCW HS, ZR, R5, R4 // the number
	MULW   R11, R4
	MOVW.P R4, 4(R0)
	PREFETCH

next:
	SUBS $1, R2
	BPL  hash
	RET

// func prefetchBlocks(chosen []Block, blocks []byte, size int)
TEXT ·prefetchBlocks(SB), NOSPLIT, $0-56
	MOVD chosen_base+0(FP), R0
	MOVD chosen_len+8(FP), R2
	MOVD blocks_base+24(FP), R12
	MOVD size+48(FP), R11
	ADD  R11, R12, R13
	SUB  $1, R13
	B    next

block:
	MOVWU.P 4(R0), R4
	PREFETCH

next:
	SUBS $1, R2
	BPL  block
	RET

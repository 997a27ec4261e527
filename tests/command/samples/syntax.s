# Directives, expressions and relocations, in the syntax that avr-as shares.
	.equ PORT, 0x18
	.text
	.global start
start:	ldi r16, lo8(datum) $ ldi r17, hi8(datum + 300) $ ldi r18, hh8(datum) $ ldi r19, hhi8(datum)
	subi r16, lo8(-(datum)) $ sbci r17, hi8(-(datum + 5)) $ sbci r18, hh8(-(datum)) $ sbci r19, hhi8(-(datum))
	ldi r16, pm_lo8(far) $ ldi r17, pm_hi8(far) $ ldi r18, pm_hh8(far)
	ldi r16, lo8(pm(far + 2)) $ ldi r16, lo8(gs(far)) $ ldi r17, hi8(gs(far))
	subi r16, lo8(-(pm(far))) $ sbci r17, hi8(-(pm(far))) $ sbci r18, hh8(-(pm(far)))
	ldi r16, small $ adiw r24, small $ ldd r0, Y+small $ std Z+small, r1
	in r0, small $ sbi small, 7 $ out PORT, r31
	lds r0, datum + 1 $ sts zeros, r2 $ lds r3, 0x1234
1:	brne 1b $ breq 1f $ rjmp . $ rjmp .-2 $ rcall .+0 $ brbs 3, .+4
1:	rjmp 1b $ call far $ jmp start + 4 $ call 0x1000
	ldi r16, 'a' $ ldi r16, -128 $ ldi r16, 2f - 1b $ cbr r16, 0x0f $ sbr r16, 1 << 3 $ ser r17
2:	movw r30, r24 $ adiw r30, 63 $ lpm $ lpm r1, Z+ $ ld r0, -Y /* a comment
	over two lines */
	.macro twice op, reg=r5
	\op \reg
	\op \reg
.Lhere\@: rjmp .Lhere\@
	.endm
	twice inc
	twice dec r6
	twice reg=r7, op=com
	.irp n, 1, 2, 3
	lsl r\n
	.endr
	.irpc n, 45
	rol r1\n
	.endr
	count = 0
	.rept 3
	ldi r20, count
	count = count + 2
	.endr
	.ifc a, a
	sec
	.else
	clc
	.endif
	.ifndef nothing
	sei
	.endif
	.if count > 5 && count != 7
	wdr
	.endif
	.byte 1 + 2 * 3, 1 << 2 + 1, 7 & 3 + 1, 9 / 2, -9 % 4, 1 < 2, !5, ~5, 0x1f, 017, 0b101, 5 ^ 1, 1 == 1 + 1, 6 | 1 & 3
	.byte lo8(datum), hi8(datum), hlo8(datum), small
	.word datum, gs(far), pm(far), far - start, . - start, -1
	.long datum + 1, 0x12345678
	.quad -2
	.ascii "a;b$c\n\t\\\"\101\x41", "z"
	.asciz "end"
	.float 1.5, -0.1
	.uleb128 300
	.sleb128 -300
	.fill 2, 2, 0x1234
	.space 3, 7
	.balign 8
	.org . + 0x300
far:	ret

	.data
	.byte 0
datum:	.word far, 2
	.pushsection .rodata
	.string "constant"
	.popsection
	.word datum
	.lcomm zeros, 4
	.weak small
	.set small, 21

	.data
	.ds.w 1, 0x102
	.ds.l 1, 3
	.ds 2
	.dc 5
	.dcb.b 2, 6
	.dcb 1, 7
	.dcb.l 1, 8

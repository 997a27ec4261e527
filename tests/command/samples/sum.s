; Adds the odd numbers of a table, and exits with 0 if the sum is right. It runs on every core.
	.section .text.main,"ax",@progbits
	.global main
	.type main, @function
main:
	;@block main bb0 entry
	ldi r30, lo8(table)
	ldi r31, hi8(table)
	ldi r20, 5
	ldi r24, 0
.Lloop:
	;@block main bb1 loop
	ld r22, Z+
	sbrc r22, 0
	rcall accumulate
	andi r22, 0
	subi r20, 1
	breq .Ldone
	rjmp .Lloop
.Ldone:
	;@block main bb2 done
	subi r24, 1 + 3 + 5
	ret
	.size main, . - main

	.text
	.type accumulate, @function
accumulate:
	add r24, r22
	ret
	.size accumulate, . - accumulate

	.data
table:	.byte 1, 2, 3, 4, 5

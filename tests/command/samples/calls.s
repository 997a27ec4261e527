; Calls of every kind. On an ATmega328P `rcall` takes 3 cycles, `ret` 4, `rjmp` 2, and the rest here 1.
	.macro function name
	.global \name
	.type \name, @function
\name:
	.endm

	function main
	rcall twice
	ldi r24, 3
	rcall _ZN5Motor4stepEh
	ldi r24, 0
	ret
	.size main, .-main

	function twice
	rcall leaf
	rjmp leaf
	.size twice, .-twice

	function leaf
	nop
	ret
	.size leaf, .-leaf

	function _ZN5Motor4stepEh
	dec r24
	breq 1f
	rcall again
1:	ret
	.size _ZN5Motor4stepEh, .-_ZN5Motor4stepEh

	function again
	rcall _ZN5Motor4stepEh
	ret
	.size again, .-again

	function unused
	sbrc r24, 0
	nop
	ret
	.size unused, .-unused

; The functions of the C library that compilers call on their own, in avr-gcc's convention.

; Does `step` as many times as r21:r20 says.
.macro counted step
	.if FOR_SIZE
	rjmp 2f
1:	\step
2:	subi r20, 1
	sbci r21, 0
	.else
	sbrs r20, 0
	rjmp 2f
	rjmp 3f
1:	\step
3:	\step
2:	subi r20, 2
	brcc 1b
	subi r21, 1
	.endif
	brcc 1b
.endm

; Counts r21:r20 down, and goes to `done` if it was 0.
.macro count_down done
	subi r20, 1
	sbci r21, 0
	brcs \done
.endm

.macro copy_upwards
	ld __tmp_reg__, Z+
	st X+, __tmp_reg__
.endm

.macro copy_downwards
	ld __tmp_reg__, -Z
	st -X, __tmp_reg__
.endm

.macro fill_byte
	st X+, r22
.endm

.macro copy_string
1:	copy_upwards
	repeat_unless __zero_reg__, 1b
.endm

; Returns the address of the byte before the one at `pointer`.
.macro return_before pointer
	copy_pair 24, \pointer
	.if STEP_BY_SBIW
	sbiw r24, 1
	.else
	subi r24, 1
	sbci r25, 0
	.endif
	ret
.endm

.macro return_zero
	ldi r24, 0
	ldi r25, 0
	ret
.endm

; Subtracts the next byte at Z from the next at X, into r24.
.macro compare_bytes
	ld r24, X+
	ld __tmp_reg__, Z+
	sub r24, __tmp_reg__
.endm

.macro compare_or_leave
	compare_bytes
	brne 4f
.endm

; Goes back to a label after `compare_bytes`, if the bytes were equal and not the strings' end.
.macro repeat_while_alike label
	.if LOOP_BY_CPSE
	cpse __tmp_reg__, __zero_reg__
	breq \label
	.else
	brne 2f
	repeat_unless __zero_reg__, \label
	.endif
.endm

	library_function memcpy
.Lmemcpy:
	copy_pair 30, 22
	copy_pair 26, 24
	counted copy_upwards
	ret
	end memcpy

	library_function memmove
	cp r22, r24
	cpc r23, r25
	brcc 4f
	copy_pair 30, 22
	copy_pair 26, 24
	add r30, r20
	adc r31, r21
	add r26, r20
	adc r27, r21
	counted copy_downwards
	ret
4:	far_jump .Lmemcpy
	end memmove

	library_function memset
	copy_pair 26, 24
	counted fill_byte
	ret
	end memset

	library_function memcmp
	copy_pair 30, 22
	copy_pair 26, 24
	counted compare_or_leave
	sub r24, r24
4:	sbc r25, r25
	ret
	end memcmp
	.weak bcmp
	.set bcmp, memcmp

	library_function memchr
	copy_pair 30, 24
1:	count_down 2f
	ld __tmp_reg__, Z+
	repeat_unless r22, 1b
	return_before 30
2:	return_zero
	end memchr

	library_function strlen
	copy_pair 30, 24
1:	ld __tmp_reg__, Z+
	repeat_unless __zero_reg__, 1b
	com r24
	com r25
	add r24, r30
	adc r25, r31
	ret
	end strlen

	library_function strchr
	copy_pair 30, 24
1:	ld r24, Z+
	cp r24, r22
	breq 2f
	repeat_unless __zero_reg__, 1b, r24
	ldi r25, 0
	ret
2:	return_before 30
	end strchr

	library_function strcmp
	copy_pair 30, 22
	copy_pair 26, 24
1:	compare_bytes
	repeat_while_alike 1b
2:	sbc r25, r25
	ret
	end strcmp

	library_function strncmp
	copy_pair 30, 22
	copy_pair 26, 24
1:	count_down 3f
	.if FOR_SIZE
	compare_or_leave
	repeat_unless __zero_reg__, 1b
3:	sub r24, r24
4:	sbc r25, r25
	ret
	.else
	compare_bytes
	repeat_while_alike 1b
2:	sbc r25, r25
	ret
3:	return_zero
	.endif
	end strncmp

	library_function strcpy
	copy_pair 30, 22
	copy_pair 26, 24
	copy_string
	ret
	end strcpy

	library_function stpcpy
	copy_pair 30, 22
	copy_pair 26, 24
	copy_string
	return_before 26
	end stpcpy

; Ends with status 1, as avr-libc's does, and runs no destructor.
	library_function abort
	cli
	load_pair 24, 1
	far_jump __stop_program
	end abort

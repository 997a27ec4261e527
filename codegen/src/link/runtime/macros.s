; What every part of the runtime starts with. Names in capitals come from the linker.
; Only r20 to r31 and __tmp_reg__ are used, which every core has. The linker substitutes for any instruction that it lacks.

.macro begin_section name
	.section \name, "ax", @progbits
	;@relax
.endm

; A program's own definition overrides each of these.
.macro function name
	.weak \name
	.type \name, @function
\name:
.endm

.macro library_function name
	begin_section .text.\name
	function \name
.endm

.macro end name
	.size \name, . - \name
.endm

.macro far_call target
	.if HAS_CALL
	call \target
	.else
	rcall \target
	.endif
.endm

.macro far_jump target
	.if HAS_JMP
	jmp \target
	.else
	rjmp \target
	.endif
.endm

.macro load_pair low, value
	ldi \low, lo8(\value)
	ldi \low + 1, hi8(\value)
.endm

; It may change the flags. The masks have a bit for each source and destination among the six pairs from r20 up.
.macro copy_pair to, from
	.if (COPY_BY_MOVW >> ((\from - 20) * 3 + (\to - 20) / 2)) & 1
	movw \to, \from
	.elseif (COPY_BY_ADD >> ((\from - 20) * 3 + (\to - 20) / 2)) & 1
	sub \to, \to
	add \to, \from
	sub \to + 1, \to + 1
	add \to + 1, \from + 1
	.else
	mov \to, \from
	mov \to + 1, \from + 1
	.endif
.endm

; Goes back to a label unless a byte equals a register. Carry stays clear if it does.
.macro repeat_unless register, label, byte=__tmp_reg__
	.if LOOP_BY_CPSE
	cpse \byte, \register
	rjmp \label
	.else
	cp \byte, \register
	brne \label
	.endif
.endm

; Reads the byte of flash at Z - FLASH_WINDOW, and advances Z.
.macro read_flash register
	.if FLASH_WINDOW
	ld \register, Z+
	.else
	lpm \register, Z+
	.endif
.endm


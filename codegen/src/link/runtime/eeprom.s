; <avr/eeprom.h> for parts whose NVMCTRL writes an EEPROM that is mapped at EEPROM_START.
; A read needs no wait, since the bus holds it back until a write has ended.

; The pointers of C count from the EEPROM's first byte.
.macro map_pointer to, from
	copy_pair \to, \from
	subi \to, lo8(-EEPROM_START)
	sbci \to + 1, hi8(-EEPROM_START)
.endm

.macro command value
	ldi r24, UNLOCK
	out CCP, r24
	ldi r24, \value
	sts CONTROL, r24
.endm

; Writes __tmp_reg__ at Z and advances Z. With bit 0 of r25 set, a byte that has that value already is spared.
library_function __eeprom_put
1:	lds r24, STATUS
	andi r24, BUSY
	brne 1b
	ld r24, Z+
	sbrs r25, 0
	rjmp 2f
	cp r24, __tmp_reg__
	breq 3f
2:	sbiw r30, 1
	.if HAS_PAGE_BUFFER
	st Z+, __tmp_reg__
	command ERASE_AND_WRITE
	.else
	command ERASE_AND_WRITE
	st Z+, __tmp_reg__
	; No other command may follow but by way of none.
	command 0
	.endif
3:	ret
end __eeprom_put

.macro reader type, registers:vararg
	library_function eeprom_read_\type
	map_pointer 30, 24
	.irp register, \registers
	ld \register, Z+
	.endr
	ret
	end eeprom_read_\type
.endm

.macro writer name, spares, registers:vararg
	library_function \name
	map_pointer 30, 24
	ldi r25, \spares
	.irp register, \registers
	mov __tmp_reg__, \register
	far_call __eeprom_put
	.endr
	ret
	end \name
.endm

.macro writers verb, spares
	writer eeprom_\verb\()_byte, \spares, r22
	writer eeprom_\verb\()_word, \spares, r22, r23
	writer eeprom_\verb\()_dword, \spares, r20, r21, r22, r23
	writer eeprom_\verb\()_float, \spares, r20, r21, r22, r23

	library_function eeprom_\verb\()_block
	copy_pair 26, 24
	map_pointer 30, 22
	ldi r25, \spares
	rjmp 2f
1:	ld __tmp_reg__, X+
	far_call __eeprom_put
2:	subi r20, 1
	sbci r21, 0
	brcc 1b
	ret
	end eeprom_\verb\()_block
.endm

reader byte, r24
reader word, r24, r25
reader dword, r22, r23, r24, r25
reader float, r22, r23, r24, r25
writers write, 0
writers update, 1

library_function eeprom_read_block
	subi r22, lo8(-EEPROM_START)
	sbci r23, hi8(-EEPROM_START)
	far_jump memcpy
end eeprom_read_block

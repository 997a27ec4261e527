; The routines of the calibration firmware. They change only r22 to r25, and the flags other than T.

; Prints the cycles since `start`, and starts again.
lap:
	lds r22, COUNTER
	lds r23, COUNTER + 1
	lds r24, STARTED
	sub r22, r24
	lds r24, STARTED + 1
	sbc r23, r24
	lds r24, TOTAL
	add r24, r22
	sts TOTAL, r24
	lds r24, TOTAL + 1
	adc r24, r23
	sts TOTAL + 1, r24
	ldi r24, 61 ; =
	rcall put
	rcall put_number
start:
	lds r24, COUNTER
	lds r25, COUNTER + 1
	sts STARTED, r24
	sts STARTED + 1, r25
	ret

; Prints r23:r22 in hexadecimal, and ends the line.
put_number:
	mov r24, r23
	swap r24
	rcall put_digit
	mov r24, r23
	rcall put_digit
	mov r24, r22
	swap r24
	rcall put_digit
	mov r24, r22
	rcall put_digit
	ldi r24, 13
	rcall put
	ldi r24, 10
	rjmp put

put_digit:
	andi r24, 15
	subi r24, -48 ; 0
	cpi r24, 58
	brlo put
	subi r24, -39 ; a
put:
	send
	ret

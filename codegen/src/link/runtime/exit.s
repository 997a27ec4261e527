; The end of a program. The sections .fini9 to .fini0 fall through, one into the next. The status stays in r24.

	begin_section .fini9
	function exit
	function _exit

	begin_section .fini0
	cli
	.global __stop_program
__stop_program:
	rjmp __stop_program

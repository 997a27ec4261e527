; Pointers as LLVM 14 writes them, and data in flash.
; It exits with 0, or with the number of the check that failed.
target datalayout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"
target triple = "avr"

%node = type { i8, %node*, i8 (%node*) addrspace(1)* }

@table = addrspace(1) constant [3 x i8] c"\05\06\07"
@last = global %node { i8 2, %node* null, i8 (%node*) addrspace(1)* @look_up }
@first = global %node { i8 1, %node* @last, i8 (%node*) addrspace(1)* null }

define internal signext i8 @look_up(%node* nocapture noundef readonly %node) addrspace(1) {
  %key = bitcast %node* %node to i8*
  %index = load i8, i8* %key
  %entry = getelementptr inbounds [3 x i8], [3 x i8] addrspace(1)* @table, i16 0, i8 %index
  %value = load i8, i8 addrspace(1)* %entry
  ret i8 %value
}

define i16 @main() addrspace(1) {
  %next = load %node*, %node** getelementptr inbounds (%node, %node* @first, i16 0, i32 1)
  %field = getelementptr inbounds %node, %node* %next, i16 0, i32 2
  %function = load i8 (%node*) addrspace(1)*, i8 (%node*) addrspace(1)** %field
  %value = tail call signext addrspace(1) i8 %function(%node* noundef %next)
  %ok1 = icmp eq i8 %value, 7
  call void @check(i1 %ok1, i16 1)
  ret i16 0
}

declare void @exit(i16)

define internal void @check(i1 %ok, i16 %number) {
  br i1 %ok, label %pass, label %fail
fail:
  call void @exit(i16 %number)
  unreachable
pass:
  ret void
}

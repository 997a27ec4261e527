/* A file may include this and use nothing of it. The types themselves are refused by name. */
#pragma once

#define fract _Fract
#define accum _Accum
#define sat _Sat

// Runs the functions of float_math.cuh on the host: for each pair of floats on standard input, it writes six.
#include <stdbool.h>
#include <stdio.h>

#define FS_DEVICE static
#define __device__ static
#define __noinline__
#define fmaf __builtin_fmaf
#define fabsf __builtin_fabsf
#define rintf __builtin_rintf
#define copysignf __builtin_copysignf

typedef union { float number; unsigned bits; } Word;
static float __uint_as_float(unsigned bits) { return (Word){.bits = bits}.number; }
static unsigned __float_as_uint(float number) { return (Word){.number = number}.bits; }
static float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

#include "float_math.h"

int main(void) {
  for (float in[2]; fread(in, sizeof in, 1, stdin) == 1;) {
    float out[] = {exp(in[0]), log(in[0]), pow(in[0], in[1]), sin(in[0]), cos(in[0]), atan2(in[0], in[1])};
    fwrite(out, sizeof out, 1, stdout);
  }
  return 0;
}

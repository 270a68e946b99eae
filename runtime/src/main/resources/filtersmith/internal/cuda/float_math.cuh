// FloatMath.java, operation for operation; the reasons are there. Inside the namespace this is also C, which
// FloatMathTest compiles for the host and compares with the Java.

namespace fs::floatMath {

FS_DEVICE float exp(float x) {
  x = x < -104.0f ? -104.0f : x;
  float limited = __saturatef(fmaf(x, 1.442695f * 0x1p-25f, 1 - 65 * 0x1p-24f));
  float k = limited - (1 - 65 * 0x1p-24f);
  float r = fmaf(k, 1.9046542e-9f * 0x1p25f, fmaf(k, -0.6931472f * 0x1p25f, x));
  float p = fmaf(r, 2.1596023e-5f * 0x1p65f, 2.6152068e-4f * 0x1p65f);
  p = fmaf(p, r, 0.002604266f * 0x1p65f);
  p = fmaf(p, r, 0.020833151f * 0x1p65f);
  p = fmaf(p, r, 0.124999985f * 0x1p65f);
  p = fmaf(fmaf(p, r, 0x1p64f), r, 0x1p65f);
  float root = __uint_as_float(__float_as_uint(p) + (__float_as_uint(limited) << 23));
  return root * root;
}

FS_DEVICE bool isOrdinary(float x) { return x > 0 && x < __uint_as_float(0x7f800000); }
FS_DEVICE float logAtEdge(float x) { return x == 0 ? __uint_as_float(0xff800000) : x > 0 ? x : __uint_as_float(0x7fc00000); }
FS_DEVICE unsigned normalBits(float x) { return x < 0x1p-126f ? __float_as_uint(x * 0x1p23f) - (23 << 23) : __float_as_uint(x); }

FS_DEVICE float log(float x) {
  unsigned bits = normalBits(x);
  int k = (int)(bits - 0x3f3504f3) >> 23;
  float f = __uint_as_float(bits - ((unsigned)k << 23)) - 1;
  float p = fmaf(f, -0.07622613f, 0.12916344f);
  p = fmaf(p, f, -0.13248456f);
  p = fmaf(p, f, 0.14180441f);
  p = fmaf(p, f, -0.16608322f);
  p = fmaf(p, f, 0.20002016f);
  p = fmaf(p, f, -0.25001612f);
  p = fmaf(p, f, 0.33333325f);
  p = fmaf(p, f, -0.49999988f);
  float result = fmaf((float)k, 0.6931472f, fmaf(p * f, f, f)), atEdge = logAtEdge(x);
  return isOrdinary(x) ? result : atEdge;
}

// A number as a power of two, and a factor near 1.
struct Scaled { float factor; unsigned octaves; };

FS_DEVICE struct Scaled expOfSum(float x, float xRest) {
  float rounded = fmaf(x, 1.442695f, 0x1.8p23f);
  float head = fmaf(rounded - 0x1.8p23f, -0x1.62e4p-1f, x);
  float tail = fmaf(rounded - 0x1.8p23f, -1.4286068e-6f, xRest);
  float r = head + tail;
  float rRest = head - r + tail;
  float p = fmaf(r, 1.9740273e-4f, 0.0013935084f);
  p = fmaf(p, r, 0.00833357f);
  p = fmaf(p, r, 0.041666463f);
  p = fmaf(fmaf(p, r, 0.16666666f), r, 0.5f);
  float linear = 1 + r;
  struct Scaled power = {linear + fmaf(r * r, p, fmaf(rRest, r, rRest) + (1 - linear + r)), __float_as_uint(rounded) - 0x4b400000};
  return power;
}

struct Split { float head, rest; };

FS_DEVICE struct Split logTimes(unsigned bits, float exponent) {
  int k = (int)(bits - 0x3f3504f3) >> 23;
  float f = __uint_as_float(bits - ((unsigned)k << 23)) - 1;
  float inverse = 1 / (2 + f);
  float s = 2 * f * inverse;
  float sRest = fmaf(-s, f, 2 * (f - s)) * inverse;
  float square = s * s;
  float cube = square * s;
  float cubeRest = fmaf(fmaf(s, s, -square), s, fmaf(square, s, -cube));
  float term = cube * 0.083333336f;
  float rest = fmaf(cubeRest, 0.083333336f, fmaf(cube, 0.083333336f, -term));
  float series = fmaf(fmaf(fmaf(square, 4.5741475e-4f, 0.0022302414f), square, 0.012500048f), square, -2.483527e-9f);
  rest = fmaf(cube, series, rest + fmaf(square * 0.25f, sRest, sRest));
  float octaves = (float)k * 0x1.62e4p-1f;
  float first = octaves + s;
  float second = first + term;
  rest = fmaf((float)k, 1.4286068e-6f, rest + ((octaves - first + s) + (first - second + term)));
  float logarithm = second + rest, head = logarithm * exponent;
  struct Split product = {head, fmaf(second - logarithm + rest, exponent, fmaf(logarithm, exponent, -head))};
  return product;
}

__device__ __noinline__ float powAtEdge(float base, float exponent) {
  float size = fabsf(base);
  struct Split product = {logAtEdge(size) * exponent, 0};
  if (isOrdinary(size)) product = logTimes(normalBits(size), exponent);
  float power = product.head < 0 ? 0 : product.head * __uint_as_float(0x7f800000);
  if (fabsf(product.head) <= 104) {
    struct Scaled scaled = expOfSum(product.head, product.rest);
    unsigned half = (int)scaled.octaves >> 1;
    power = scaled.factor * __uint_as_float((half + 127) << 23) * __uint_as_float((scaled.octaves - half + 127) << 23);
  }
  float ofNegative = exponent != rintf(exponent) ? (isOrdinary(size) ? __uint_as_float(0x7fc00000) : power)
      : exponent * 0.5f != rintf(exponent * 0.5f) ? -power : power;
  return exponent == 0 ? 1 : (int)__float_as_uint(base) < 0 ? ofNegative : power;
}

// Black pixels, and positive normal numbers whose power is one too, are spared the tests for all other cases.
FS_DEVICE float pow(float base, float exponent) {
  unsigned bits = __float_as_uint(base);
  struct Split product = logTimes(bits, exponent);
  struct Scaled scaled = expOfSum(product.head, product.rest);
  float power = bits == 0 ? 0 : __uint_as_float(__float_as_uint(scaled.factor) + (scaled.octaves << 23));
  bool isUsual = ((bits - 0x00800000 < 0x7f000000) & (fabsf(product.head) <= 80)) | ((bits == 0) & (exponent > 0));
  return __builtin_expect(isUsual, 1) ? power : powAtEdge(base, exponent);
}

FS_DEVICE float turnedSin(float angle, unsigned quarters) {
  float rounded = fmaf(angle, 0.63661975f, 0x1.8p23f);
  float k = rounded - 0x1.8p23f;
  float r = fmaf(k, -5.3903025e-15f, fmaf(k, -7.5497894e-8f, fmaf(k, -1.5707963f, angle)));
  unsigned passed = __float_as_uint(rounded);
  if (__builtin_expect(fabsf(angle) > 0x1p15f, 0)) {
    unsigned bits = __float_as_uint(angle), skipped = ((bits >> 23) & 0xff) - 120, shift = skipped & 63;
    unsigned long long first = skipped < 64 ? 0xa2f9836eULL : skipped < 128 ? 0x4e441529fc2757d1ULL : 0xf534ddc0db629599ULL;
    unsigned long long second = skipped < 64 ? 0x4e441529fc2757d1ULL : skipped < 128 ? 0xf534ddc0db629599ULL : 0x3c439041fe5163abULL;
    unsigned long long third = skipped < 64 ? 0xf534ddc0db629599ULL : 0x3c439041fe5163abULL;
    unsigned long long high = (first << shift) | (second >> 1 >> (63 - shift));
    unsigned long long low = ((second << shift) | (third >> 1 >> (63 - shift))) >> 32;
    unsigned long long digits = (bits & 0x7fffff) | 0x800000;
    unsigned long long size = digits * high + ((digits * low) >> 32);
    unsigned long long turn = (int)bits < 0 ? 0 - size : size;
    long long fraction = (long long)(turn << 2) >> 2;
    float head = (float)fraction;
    float tail = (float)(fraction - (long long)head);
    r = fmaf(head, 1.5707964f, fmaf(head, -4.371139e-8f, tail * 1.5707964f)) * 0x1p-62f + angle * 0;
    passed = (unsigned)((turn - fraction) >> 62);
  }
  quarters += passed;
  float z = r * r;
  float sine = fmaf(fmaf(z, r, 0), fmaf(fmaf(z, -1.9506847e-4f, 0.008332102f), z, -0.16666654f), r);
  float cosine = fmaf(fmaf(fmaf(fmaf(z, 2.4430668e-5f, -0.0013887301f), z, 0.041666646f), z, -0.5f), z, 1);
  return __uint_as_float(__float_as_uint((quarters & 1) == 0 ? sine : cosine) ^ ((quarters & 2) << 30));
}

FS_DEVICE float sin(float angle) { return turnedSin(angle, 0); }
FS_DEVICE float cos(float angle) { return turnedSin(angle, 1); }

FS_DEVICE float atan2(float y, float x) {
  float across = fabsf(x), up = fabsf(y);
  bool isSteep = up > across;
  float ratio = (isSteep ? across : up) / (isSteep ? up : across);
  float t = up != across ? ratio : up == 0 ? 0.0f : 1.0f;
  float z = t * t;
  float p = fmaf(z, 0.002975537f, -0.016585084f);
  p = fmaf(p, z, 0.04356009f);
  p = fmaf(p, z, -0.07581154f);
  p = fmaf(p, z, 0.10679223f);
  p = fmaf(p, z, -0.14214285f);
  p = fmaf(p, z, 0.19994147f);
  p = fmaf(p, z, -0.33333167f);
  float small = fmaf(p * z, t, t);
  bool isLeft = (int)__float_as_uint(x) < 0;
  float quarters = isSteep ? 1.0f : isLeft ? 2.0f : 0.0f;
  return copysignf(fmaf(quarters, 1.5707964f, fmaf(quarters, -4.371139e-8f, isSteep == isLeft ? small : -small)), y);
}

}  // namespace fs::floatMath

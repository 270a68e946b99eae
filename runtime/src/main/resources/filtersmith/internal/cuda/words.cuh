// Moving samples between memory and registers, in the widest accesses that the address allows.

namespace fs {

template <class T> constexpr bool IS_INTEGER = sizeof(T) < 4;
// What arithmetic on a sample of type T uses.
template <class T> using Wide = If<IS_INTEGER<T>, int, T>;

constexpr FS_DEVICE int ceilDiv(int a, int b) { return (a + b - 1) / b; }
// The widest access that evenly divides this many bytes.
constexpr FS_DEVICE int accessFor(int bytes) { return bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4; }

// From Hopper on, a kernel is launched while the one before it still runs, and must call this before it touches memory.
FS_DEVICE void awaitEarlierKernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents; griddepcontrol.wait;" ::: "memory");
#endif
}

// Reads device memory. The read-only cache is no choice where kernels overlap, as its loads may move ahead of the wait.
template <class T> FS_DEVICE T load(const T* address) {
#if __CUDA_ARCH__ >= 900
  __builtin_assume(__isGlobal(address));
  return *address;
#else
  return __ldg(address);
#endif
}

// Unless READ_ONLY, the memory may be shared memory, or one that this kernel writes.
template <int BYTES, bool READ_ONLY = true> FS_DEVICE void loadAligned(const char* address, unsigned* words) {
  if constexpr (BYTES == 16) {
    uint4 v = READ_ONLY ? load((const uint4*)address) : *(const uint4*)address;
    words[0] = v.x, words[1] = v.y, words[2] = v.z, words[3] = v.w;
  } else if constexpr (BYTES == 8) {
    uint2 v = READ_ONLY ? load((const uint2*)address) : *(const uint2*)address;
    words[0] = v.x, words[1] = v.y;
  } else {
    words[0] = READ_ONLY ? load((const unsigned*)address) : *(const unsigned*)address;
  }
}

template <int WORDS, int ACCESS, bool READ_ONLY = true> FS_DEVICE void loadWords(const char* address, unsigned* words) {
  FS_UNROLL for (int i = 0; i < WORDS; i += ACCESS / 4) loadAligned<ACCESS, READ_ONLY>(address + 4 * i, words + i);
}

// Spelt out, because the optimiser splits a vector store when it cannot see the address's alignment. Unless GLOBAL,
// the address may be one of shared memory.
template <int WORDS, int ACCESS, bool GLOBAL = true> FS_DEVICE void storeWords(char* address, const unsigned* words) {
  FS_UNROLL for (int i = 0; i < WORDS; i += ACCESS / 4) {
    const unsigned* w = words + i;
    char* to = address + 4 * i;
    if constexpr (ACCESS == 4) *(unsigned*)to = w[0];
    else if constexpr (GLOBAL && ACCESS == 8) __stwb((uint2*)to, make_uint2(w[0], w[1]));
    else if constexpr (GLOBAL) __stwb((uint4*)to, make_uint4(w[0], w[1], w[2], w[3]));
    else if constexpr (ACCESS == 8) asm volatile("st.v2.u32 [%0], {%1, %2};" ::"l"(to), "r"(w[0]), "r"(w[1]) : "memory");
    else asm volatile("st.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]) : "memory");
  }
}

// Returns value(index) for an index below COUNT, by selects.
template <int COUNT, class Value> FS_DEVICE auto choose(int index, Value value) {
  auto chosen = value(0);
  FS_UNROLL for (int i = 1; i < COUNT; i++) {
    auto other = value(i);
    chosen = index == i ? other : chosen;
  }
  return chosen;
}

// Drops the first `shift` bytes, fewer than ACCESS, of WORDS + ACCESS / 4 words. Selects stand in for an index, which
// would move the words to local memory.
template <int WORDS, int ACCESS, int SAMPLE_BYTES> FS_DEVICE void dropBytes(unsigned* raw, unsigned shift, unsigned* words) {
  if constexpr (ACCESS == 16) {
    FS_UNROLL for (int i = 0; i < WORDS + 2; i++) raw[i] = shift & 8 ? raw[i + 2] : raw[i];
  }
  if constexpr (ACCESS >= 8 && SAMPLE_BYTES < 8) {
    FS_UNROLL for (int i = 0; i < WORDS + 1; i++) raw[i] = shift & 4 ? raw[i + 1] : raw[i];
  }
  FS_UNROLL for (int i = 0; i < WORDS; i++) words[i] = SAMPLE_BYTES < 4 ? __funnelshift_r(raw[i], raw[i + 1], 8 * shift) : raw[i];
}

// Loads from `shift` bytes past an aligned address. Every access holds at least one wanted byte, so none leaves the
// allocation.
template <int BYTES, int ACCESS, int SAMPLE_BYTES, bool READ_ONLY = true>
FS_DEVICE void loadShifted(const char* aligned, unsigned shift, unsigned* words) {
  constexpr int WORDS = ceilDiv(BYTES, 4), ACCESSES = ceilDiv(4 * WORDS + ACCESS, ACCESS);
  unsigned raw[ACCESSES * ACCESS / 4] = {};
  FS_UNROLL for (int i = 0; i < ACCESSES; i++) {
    if (i * ACCESS < BYTES || i * ACCESS < BYTES + int(shift)) loadAligned<ACCESS, READ_ONLY>(aligned + i * ACCESS, raw + i * ACCESS / 4);
  }
  dropBytes<WORDS, ACCESS, SAMPLE_BYTES>(raw, shift, words);
}

template <int BYTES, int ACCESS, int SAMPLE_BYTES, bool READ_ONLY = true>
FS_DEVICE void loadUnaligned(const char* address, unsigned* words) {
  // So few bytes cost less to load word by word than to select.
  constexpr int USED = BYTES <= 8 && SAMPLE_BYTES < 8 ? 4 : ACCESS;
  unsigned shift = USED == SAMPLE_BYTES ? 0 : (unsigned long long)address & (USED - 1);
  loadShifted<BYTES, USED, SAMPLE_BYTES, READ_ONLY>(address - shift, shift, words);
}

template <class T> FS_DEVICE Wide<T> sampleOf(const unsigned* words, int i) {
  if constexpr (sizeof(T) == 1) {
    int sample = __byte_perm(words[i / 4], 0, 0x4440 + i % 4);
    __builtin_assume(unsigned(sample) <= 255);  // lets the compiler drop checks of table indexes
    return sample;
  } else if constexpr (SAME<T, short>) return i % 2 ? int(words[i / 2]) >> 16 : int(short(words[i / 2]));
  else if constexpr (sizeof(T) == 2) return i % 2 ? words[i / 2] >> 16 : words[i / 2] & 0xffff;
  else if constexpr (SAME<T, float>) return __uint_as_float(words[i]);
  else if constexpr (SAME<T, double>) return __hiloint2double(words[2 * i + 1], words[2 * i]);
  else if constexpr (sizeof(T) == 4) return words[i];
  else return T((unsigned long long)words[2 * i + 1] << 32 | words[2 * i]);
}

// Where neighbouring lanes hold neighbouring words that are not aligned, each takes over the last bytes of its left
// neighbour. Returns the bytes up to the next aligned address; the new words start one access before that.
template <int WORDS, int ACCESS, int SAMPLE_BYTES>
FS_DEVICE unsigned alignWords(unsigned lanes, const char* address, const unsigned* words, unsigned* aligned) {
  constexpr int BORROWED = ACCESS / 4;
  unsigned raw[BORROWED + WORDS], skip = -(unsigned long long)address & (ACCESS - 1);
  FS_UNROLL for (int i = 0; i < BORROWED; i++) raw[i] = __shfl_up_sync(lanes, words[WORDS - BORROWED + i], 1);
  FS_UNROLL for (int i = 0; i < WORDS; i++) raw[BORROWED + i] = words[i];
  dropBytes<WORDS, ACCESS, SAMPLE_BYTES>(raw, skip, aligned);
  return skip;
}

// Two 16-bit lanes in one register.
using Pair = unsigned;
// What a lane holds when samples of type T are paired.
template <class T> using Lane = If<SAME<T, short>, short, unsigned short>;

// Samples i and i + 1.
template <class T> FS_DEVICE Pair pairOf(const unsigned* words, int i) {
  auto even = [&](int i) { return sizeof(T) == 2 ? words[i / 2] : __byte_perm(words[i / 4], 0, i % 4 ? 0x4342 : 0x4140); };
  if (sizeof(T) == 1 && i % 4 == 1) return __byte_perm(words[i / 4], 0, 0x4241);
  return i % 2 ? __byte_perm(even(i - 1), even(i + 1), 0x5432) : even(i);
}

// Packs COUNT samples, saturating integers on the way. A last, partial word is filled with zeros.
template <class T, int COUNT> FS_DEVICE void pack(const Wide<T>* samples, unsigned* words) {
  auto at = [&](int i) { return i < COUNT ? samples[i] : Wide<T>(0); };
  FS_UNROLL for (int i = 0; i < COUNT; i += IS_INTEGER<T> ? 4 / sizeof(T) : 1) {
    if constexpr (sizeof(T) == 1) {
      unsigned high;
      asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;" : "=r"(high) : "r"(at(i + 3)), "r"(at(i + 2)));
      asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(words[i / 4]) : "r"(at(i + 1)), "r"(at(i)), "r"(high));
    } else if constexpr (SAME<T, short>) {
      asm("cvt.pack.sat.s16.s32 %0, %1, %2;" : "=r"(words[i / 2]) : "r"(at(i + 1)), "r"(at(i)));
    } else if constexpr (sizeof(T) == 2) {
      asm("cvt.pack.sat.u16.s32 %0, %1, %2;" : "=r"(words[i / 2]) : "r"(at(i + 1)), "r"(at(i)));
    } else if constexpr (SAME<T, float>) words[i] = __float_as_uint(at(i));
    else if constexpr (SAME<T, double>) words[2 * i] = __double2loint(at(i)), words[2 * i + 1] = __double2hiint(at(i));
    else if constexpr (sizeof(T) == 4) words[i] = at(i);
    else words[2 * i] = unsigned(at(i)), words[2 * i + 1] = unsigned(at(i) >> 32);
  }
}

}  // namespace fs

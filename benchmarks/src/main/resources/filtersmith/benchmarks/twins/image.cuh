// What every twin shares. BORDER and BORDER_VALUE come before this file, and In, Out and C after it.

using u8 = unsigned char;
using u16 = unsigned short;
using s16 = short;
using f32 = float;
using f64 = double;

__device__ int column() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int row() { return blockIdx.y * blockDim.y + threadIdx.y; }
__device__ int clamped(int v, int low, int high) { return min(max(v, low), high); }

// Java's Math.round.
__device__ int rounded(float v) { return __float2int_rd(__fadd_rd(v, 0.5f)); }

// No twin reads further than the image's size beyond an edge, so one fold is enough.
__device__ int standIn(int i, int size) {
    if (BORDER == REFLECT) return i < 0 ? -1 - i : i >= size ? 2 * size - 1 - i : i;
    if (BORDER == MIRROR) return i < 0 ? -i : i >= size ? 2 * size - 2 - i : i;
    if (BORDER == WRAP) return i < 0 ? i + size : i >= size ? i - size : i;
    return clamped(i, 0, size - 1);
}

__device__ void store(u8& to, int v) { to = clamped(v, 0, 255); }
__device__ void store(u16& to, int v) { to = clamped(v, 0, 65535); }
__device__ void store(s16& to, int v) { to = clamped(v, -32768, 32767); }
__device__ void store(f32& to, float v) { to = v; }
__device__ void store(f64& to, double v) { to = v; }
template <class T> __device__ void store(T& to, float v) { store(to, __float2int_rn(v)); }

template <class T, int CHANNELS> struct Image {
    using Sample = T;
    T* data;
    int pitch, width, height;

    __device__ T inside(int x, int y, int c = 0) const { return __ldg(data + (y * pitch + x * CHANNELS) + c); }

    __device__ T at(int x, int y, int c = 0) const {
        if (BORDER != CONSTANT) return inside(standIn(x, width), standIn(y, height), c);
        return x >= 0 && x < width && y >= 0 && y < height ? inside(x, y, c) : T(BORDER_VALUE);
    }

    __device__ float bilinear(float u, float v, int c) const {
        int left = floorf(u), top = floorf(v);
        float s = u - left, t = v - top;
        float a = at(left, top, c), b = at(left + 1, top, c), d = at(left, top + 1, c), e = at(left + 1, top + 1, c);
        float above = a + s * (b - a), below = d + s * (e - d);
        return above + t * (below - above);
    }

    template <class V> __device__ void put(int x, int y, V value) const { store(data[y * pitch + x * CHANNELS], value); }

    template <class V, int N> __device__ void put(int x, int y, const V (&values)[N]) const {
        for (int c = 0; c < N; c++) store((data + (y * pitch + x * CHANNELS))[c], values[c]);
    }
};

// Floats that are not negative sort as their bits do.
__device__ unsigned key(float v) { return __float_as_uint(v); }
__device__ unsigned key(int v) { return v; }
__device__ void put(Image<f32, 1> out, int x, int y, unsigned key) { out.put(x, y, __uint_as_float(key)); }
template <class T> __device__ void put(Image<T, 1> out, int x, int y, unsigned key) { out.put(x, y, int(key)); }

// Finds the median bit by bit, which is far quicker than sorting the window.
extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    unsigned result = 0;
    for (unsigned bit = 1u << (8 * sizeof(In::Sample) - 1); bit; bit /= 2) {
        int below = 0;
        for (int dy = -SIZE / 2; dy <= SIZE / 2; dy++) {
            for (int dx = -SIZE / 2; dx <= SIZE / 2; dx++) below += key(in.at(x + dx, y + dy)) < result + bit;
        }
        if (below <= SIZE * SIZE / 2) result += bit;
    }
    put(out, x, y, result);
}

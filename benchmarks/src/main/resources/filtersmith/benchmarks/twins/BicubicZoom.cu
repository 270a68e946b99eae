__device__ float cubic(float offset) {
    float t = fabsf(offset);
    return t < 1 ? (1.5f * t - 2.5f) * t * t + 1 : ((-0.5f * t + 2.5f) * t - 4) * t + 2;
}

extern "C" __global__ void twin(Out out, In in, float step) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float u = (x + 0.5f) * step - 0.5f, v = (y + 0.5f) * step - 0.5f, sum[C] = {};
    int left = floorf(u), top = floorf(v);
    for (int j = -1; j <= 2; j++) {
        for (int i = -1; i <= 2; i++) {
            float weight = cubic(u - (left + i)) * cubic(v - (top + j));
            for (int c = 0; c < C; c++) sum[c] += weight * in.at(left + i, top + j, c);
        }
    }
    out.put(x, y, sum);
}

__device__ float lanczos(float offset) {
    float t = 3.14159265f * offset;
    return fabsf(t) < 1e-4f ? 1 : 3 * float(sin(double(t))) * float(sin(double(t / 3))) / (t * t);
}

extern "C" __global__ void twin(Out out, In in, float step) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float u = (x + 0.5f) * step - 0.5f, v = (y + 0.5f) * step - 0.5f, across[6], sum = 0, total = 0;
    int left = int(floorf(u)) - 2, top = int(floorf(v)) - 2;
    for (int i = 0; i < 6; i++) across[i] = lanczos(u - (left + i));
    for (int j = 0; j < 6; j++) {
        float down = lanczos(v - (top + j));
        for (int i = 0; i < 6; i++) sum += across[i] * down * in.at(left + i, top + j), total += across[i] * down;
    }
    out.put(x, y, sum / total);
}

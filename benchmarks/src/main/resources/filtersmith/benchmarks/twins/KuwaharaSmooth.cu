extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float best = 3.4e38f, result = 0;
    #pragma unroll
    for (int q = 0; q < 4; q++) {
        int left = x + (q & 1) * 5 - 5, top = y + (q >> 1) * 5 - 5;
        float sum = 0, squares = 0;
        #pragma unroll
        for (int dy = 0; dy <= 5; dy++) {
            for (int dx = 0; dx <= 5; dx++) {
                float v = in.at(left + dx, top + dy);
                sum += v, squares += v * v;
            }
        }
        float spread = squares - sum * sum / 36;
        if (spread < best) best = spread, result = sum / 36;
    }
    out.put(x, y, result);
}

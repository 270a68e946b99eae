extern "C" __global__ void twin(Out out, In in, const u8* __restrict__ cells, int radius, int count) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float centre = in.inside(x, y), sum = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (cells[(dy + radius) * (2 * radius + 1) + dx + radius]) sum += fabsf(in.at(x + dx, y + dy) - centre);
        }
    }
    out.put(x, y, sum / count);
}

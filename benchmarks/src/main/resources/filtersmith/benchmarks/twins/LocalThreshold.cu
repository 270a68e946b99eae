extern "C" __global__ void twin(Out out, In in, int radius, float k) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int sum = 0, squares = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int v = in.at(x + dx, y + dy);
            sum += v, squares += v * v;
        }
    }
    float count = (2 * radius + 1) * (2 * radius + 1), mean = sum / count;
    float deviation = sqrtf(fmaxf(0, squares / count - mean * mean));
    out.put(x, y, in.inside(x, y) > mean * (1 + k * (deviation / 128 - 1)) ? 255 : 0);
}

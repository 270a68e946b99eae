extern "C" __global__ void twin(Out out, In in, double noise) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    double mean = 0, variance = 0;
    for (int dy = -5; dy <= 5; dy++) {
        for (int dx = -5; dx <= 5; dx++) {
            mean += in.at(x + dx, y + dy);
        }
    }
    mean /= 121;
    for (int dy = -5; dy <= 5; dy++) {
        for (int dx = -5; dx <= 5; dx++) {
            double d = in.at(x + dx, y + dy) - mean;
            variance += d * d;
        }
    }
    variance /= 121;
    out.put(x, y, mean + variance / (variance + noise) * (in.inside(x, y) - mean));
}

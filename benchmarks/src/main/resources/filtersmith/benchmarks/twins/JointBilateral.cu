extern "C" __global__ void twin(Out out, In depth, Image<u8, 1> guide, const float* __restrict__ bySpace, const float* __restrict__ byRange) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int centre = guide.inside(x, y);
    float sum = 0, total = 0;
    for (int dy = -4; dy <= 4; dy++) {
        for (int dx = -4; dx <= 4; dx++) {
            float weight = bySpace[dx * dx + dy * dy] * byRange[abs(guide.at(x + dx, y + dy) - centre)];
            sum += weight * depth.at(x + dx, y + dy), total += weight;
        }
    }
    out.put(x, y, sum / total);
}

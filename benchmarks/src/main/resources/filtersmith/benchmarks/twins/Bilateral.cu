extern "C" __global__ void twin(Out out, In in, float spaceScale, float rangeScale) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float sum[C] = {}, total = 0;
    for (int dy = -SIZE / 2; dy <= SIZE / 2; dy++) {
        for (int dx = -SIZE / 2; dx <= SIZE / 2; dx++) {
            float colour[C], range = 0;
            for (int c = 0; c < C; c++) {
                colour[c] = in.at(x + dx, y + dy, c);
                range += fabsf(colour[c] - in.inside(x, y, c));
            }
            range *= rangeScale;
            float weight = expf(-fmaf(range, range, spaceScale * (dx * dx + dy * dy)));
            for (int c = 0; c < C; c++) sum[c] = fmaf(weight, colour[c], sum[c]);
            total += weight;
        }
    }
    for (int c = 0; c < C; c++) sum[c] /= total;
    out.put(x, y, sum);
}

extern "C" __global__ void twin(Out out, In in, float scale) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float sum = 0, total = 0;
    #pragma unroll 1
    for (int dy = -5; dy <= 5; dy++) {
        #pragma unroll
        for (int dx = -5; dx <= 5; dx++) {
            float distance = 0;
            for (int j = -1; j <= 1; j++) {
                for (int i = -1; i <= 1; i++) {
                    float d = float(in.at(x + i, y + j)) - float(in.at(x + dx + i, y + dy + j));
                    distance += d * d;
                }
            }
            float weight = expf(-distance * scale);
            sum += weight * in.at(x + dx, y + dy), total += weight;
        }
    }
    out.put(x, y, sum / total);
}

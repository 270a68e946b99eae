extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int centre = in.inside(x, y), below = 0;
    #pragma unroll
    for (int dy = -7; dy <= 7; dy++) {
        for (int dx = -7; dx <= 7; dx++) {
            below += in.at(x + dx, y + dy) < centre;
        }
    }
    out.put(x, y, below);
}

extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    for (int r = 0; r <= 24; r++) {
        for (int i = -r; i <= r; i++) {
            if (in.at(x + i, y - r) || in.at(x + i, y + r) || in.at(x - r, y + i) || in.at(x + r, y + i)) {
                out.put(x, y, r);
                return;
            }
        }
    }
    out.put(x, y, 255);
}

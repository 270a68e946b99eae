extern "C" __global__ void twin(Out out, In in, Image<s16, 1> right, Image<s16, 1> down) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int u = x + right.inside(x, y), v = y + down.inside(x, y), result[C];
    for (int c = 0; c < C; c++) result[c] = in.at(u, v, c);
    out.put(x, y, result);
}

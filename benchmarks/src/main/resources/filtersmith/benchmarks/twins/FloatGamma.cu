extern "C" __global__ void twin(Out out, In in, float gamma) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float result[C];
    for (int c = 0; c < C; c++) result[c] = powf(in.inside(x, y, c), gamma);
    out.put(x, y, result);
}

extern "C" __global__ void twin(Out out, In in, float a, float b, float shiftX, float d, float e, float shiftY) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float u = a * x + b * y + shiftX, v = d * x + e * y + shiftY, result[C];
    for (int c = 0; c < C; c++) result[c] = in.bilinear(u, v, c);
    out.put(x, y, result);
}

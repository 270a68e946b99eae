extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int result[C];
    for (int c = 0; c < C; c++) {
        double v = in.inside(x, y, c) / 65535.0;
        result[c] = __double2int_rn(65535 * (v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4)));
    }
    out.put(x, y, result);
}

extern "C" __global__ void twin(Out out, In in, Image<f32, 1> columns, Image<f32, 1> rows) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float u = columns.inside(x, y), v = rows.inside(x, y), result[C];
    for (int c = 0; c < C; c++) result[c] = in.bilinear(u, v, c);
    out.put(x, y, result);
}

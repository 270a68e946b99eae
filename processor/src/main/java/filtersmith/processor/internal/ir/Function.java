package filtersmith.processor.internal.ir;

/** A kernel's method, or a helper for one choice of the windows, samplers and read-only arrays passed to it. */
public record Function(int line, Signature signature, Stmt.Block body) {}

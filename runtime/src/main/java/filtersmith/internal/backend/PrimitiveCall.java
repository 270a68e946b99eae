package filtersmith.internal.backend;

import filtersmith.internal.graph.Primitive;
import java.util.List;

/** A primitive with its images. */
public record PrimitiveCall(Primitive operation, List<View> inputs, View output) {}

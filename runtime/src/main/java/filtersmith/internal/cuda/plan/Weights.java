package filtersmith.internal.cuda.plan;

import filtersmith.internal.graph.Binding;

/** An array that a kernel receives. */
record Weights(Object array) {
    static Weights ofValue(Binding binding, int index) {
        return new Weights(binding.values().get(index));
    }
}

/** What a filter class declares: its variants, parameters, kernels and factories. */
@NullMarked
package filtersmith.processor.internal.model;

import org.jspecify.annotations.NullMarked;

/**
 * Turns a kernel, which computes one sample, into code that computes a row.
 *
 * <p>{@link FlatCode} inlines the helpers, and {@link ChannelCopies} lets the channels of a pixel share their work.
 * {@link Distribution} then moves the loop over the pixels as far inwards as it goes: whatever is the same for all
 * pixels, loops included, runs once. Straight code between becomes a {@link ValueGraph}, which {@link PassPlanner} cuts
 * into loops that the JIT compiler vectorises. Where pixels part ways, a {@link PixelLoop} takes them one by one,
 * unless a row's {@link Votes} are for going together. A measuring kernel adds in pixel loops, by {@link Tallying}.
 * Lastly {@link Outlining} splits the methods that would be too large to be compiled.
 */
@NullMarked
package filtersmith.processor.internal.cpu;

import org.jspecify.annotations.NullMarked;

package filtersmith.filters;

import static filtersmith.filters.TypeChanges.as;
import static filtersmith.filters.TypeChanges.floating;

import filtersmith.Border;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Loops;
import filtersmith.filters.internal.DiffusionRoundFilter;
import filtersmith.spi.Named;

/**
 * Perona and Malik's anisotropic diffusion, which smooths within regions and hardly across their edges. In each round,
 * a sample exchanges value with its four neighbours. Integer samples are rounded only after the last.
 */
public final class DiffusionFilter extends SameVariantGraph {
    private static final long serialVersionUID = 1;

    /** Above this, a round overshoots. */
    private static final double HIGHEST_RATE = 0.25;

    private static final double USUAL_RATE = 0.2;

    private DiffusionFilter(String name, int rounds, ImageFilter round) {
        super(name, Border.REPLICATE, (Image in) -> diffuse(in, rounds, round));
    }

    private DiffusionFilter(DiffusionFilter original, Border border) {
        super(original, border);
    }

    /** Returns the filter with the exponential conductance, and a rate of 0.2. */
    public static DiffusionFilter of(@Named("rounds") int rounds, @Named("edge") double edge) {
        return of(rounds, edge, USUAL_RATE, Conductance.EXPONENTIAL);
    }

    /**
     * Returns the filter.
     *
     * @param edge the difference between neighbours, in sample values, above which little flows
     * @param rate the share of a small difference that flows in one round, up to 0.25
     */
    public static DiffusionFilter of(
            @Named("rounds") int rounds,
            @Named("edge") double edge,
            @Named("rate") double rate,
            @Named("conductance") Conductance conductance) {
        Checks.atLeastOne("rounds", rounds);
        if (Checks.positive("rate", rate) > HIGHEST_RATE) {
            throw new IllegalArgumentException("'rate' is " + rate + ", but above " + HIGHEST_RATE
                    + " diffusion is unstable. Take more rounds instead.");
        }
        return new DiffusionFilter(
                "Diffusion(rounds=" + rounds + ", edge=" + edge + ", rate=" + rate + ", " + conductance + ")",
                rounds,
                DiffusionRoundFilter.of(conductance, 1 / Checks.positive("edge", edge), rate));
    }

    private static Image diffuse(Image in, int rounds, ImageFilter round) {
        return as(in.type(), Loops.repeat(floating(in), round::run, rounds));
    }

    @Override
    public DiffusionFilter withBorder(Border border) {
        return new DiffusionFilter(this, border);
    }
}

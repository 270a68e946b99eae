package filtersmith.spi;

/**
 * The class that filters of contract version 1 extend. It lets them load as far as {@link Contract#require}, which says
 * to recompile them; without it they would fail on a missing class.
 */
public abstract class GeneratedFilter {
    private GeneratedFilter() {}
}

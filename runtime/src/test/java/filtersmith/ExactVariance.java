package filtersmith;

import java.math.BigDecimal;
import java.math.MathContext;

/** The population variance in exact arithmetic. */
public final class ExactVariance {
    private ExactVariance() {}

    public static double of(double[] samples) {
        BigDecimal count = BigDecimal.valueOf(samples.length);
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal squares = BigDecimal.ZERO;
        for (double sample : samples) {
            sum = sum.add(new BigDecimal(sample));
            squares = squares.add(new BigDecimal(sample).pow(2));
        }
        return count.multiply(squares)
                .subtract(sum.pow(2))
                .divide(count.pow(2), MathContext.DECIMAL128)
                .doubleValue();
    }
}

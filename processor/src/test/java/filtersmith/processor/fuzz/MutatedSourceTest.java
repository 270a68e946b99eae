package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.processor.Build;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import org.junit.jupiter.api.Test;

/** Half-written source gives diagnostics, and never a crash of the processor or of javac. */
class MutatedSourceTest {
    private static final Pattern TOKEN = Pattern.compile("'[^']+'+|[\\p{L}\\w$]+|[-+*/%&|^<>=!]+|\\S");

    private static final String TYPES =
            "boolean byte short char int long float double void var int[] Object IntSampler";

    private static final String OPERANDS =
            "in hash missing Math this null true 1.5f 0 \"text\" IntWindow F64 C3 in.at(0,0)"
                    + " in.sum() in.convolve(INTS) INTS INTS.length apply of() new~int[2] new~int[]{} int.class (()->1) Math::abs";

    private static final String FRAGMENTS =
            "private static final @X @Radius(2) @Kernel @Factory @Output break; continue;"
                    + " return; yield~1; default { } ( ) , [0] .length (int) (boolean) ++ = == && >>>";

    @Test
    void mutantsGiveOnlyDiagnostics() {
        int first = Integer.getInteger("fuzz.seed", 0);
        int count = Integer.getInteger("fuzz.kernels", 120);

        long reachedTheProcessor = IntStream.range(first, first + count)
                .parallel()
                .filter(MutatedSourceTest::isRejectedByTheProcessor)
                .count();

        assertThat(reachedTheProcessor).isAtLeast(count / 5);
    }

    private static boolean isRejectedByTheProcessor(int seed) {
        RandomKernel kernel = RandomKernel.of(seed);
        String mutant = mutate(kernel.source(), new Dice(-seed));
        List<String> messages;
        try {
            messages = Build.of(Build.source(kernel.className(), mutant)).messages();
        } catch (RuntimeException crash) {
            throw new AssertionError("Seed " + seed + " crashed javac:" + mutant, crash);
        }
        assertWithMessage("seed %s: %s", seed, mutant)
                .that(messages.stream()
                        .filter(each -> each.startsWith("[ProcessorBug]"))
                        .toList())
                .isEmpty();
        return messages.stream().anyMatch(each -> each.startsWith("["));
    }

    /** Mostly swaps like for like, since the processor never sees a file that does not parse. */
    private static String mutate(String source, Dice dice) {
        List<MatchResult> tokens = TOKEN.matcher(source).results().toList();
        List<MatchResult> operands = matching(tokens, token -> SourceVersion.isName(token) || token.matches("\\d+"));
        return switch (dice.below(6)) {
            case 0 -> replace(source, dice.pick(tokens), dice.oneIn(2) ? "" : dice.word(FRAGMENTS));
            case 1 ->
                replace(source, dice.pick(matching(tokens, List.of(TYPES.split(" ", -1))::contains)), dice.word(TYPES));
            case 2 -> replace(source, dice.pick(operands), dice.pick(operands).group());
            default -> replace(source, dice.pick(operands), dice.word(OPERANDS));
        };
    }

    private static List<MatchResult> matching(List<MatchResult> tokens, Predicate<String> wanted) {
        return tokens.stream().filter(token -> wanted.test(token.group())).toList();
    }

    private static String replace(String source, MatchResult token, String replacement) {
        return source.substring(0, token.start()) + " " + replacement.replace('~', ' ') + " "
                + source.substring(token.end());
    }
}

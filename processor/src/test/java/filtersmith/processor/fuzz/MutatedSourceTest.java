package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.processor.Build;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Half-written source gives diagnostics, and never a crash of the processor or of javac. */
class MutatedSourceTest {
    private static final Pattern TOKEN = Pattern.compile("'[^']+'+|[\\p{L}\\w$]+|[-+*/%&|^<>=!]+|\\S");

    private static final String STRANGERS = "in hash missing Math this null true 1.5f 0 \"text\" int[] void var Object"
            + " IntWindow FloatSampler F64 C3 in.at(0,0) in.sum() in.convolve(INTS) INTS INTS.length apply of() new~int[2]"
            + " new~int[]{} int.class (()->1) Math::abs private static final @X @Radius(2) @Kernel @Factory @Output"
            + " break; continue; return; yield~1; default {} [0] .length (int) (boolean) ++ = == && >>>";

    @Test
    void mutantsGiveOnlyDiagnostics() {
        int first = Integer.getInteger("fuzz.seed", 0);
        int count = Integer.getInteger("fuzz.kernels", 200);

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
        MatchResult victim = dice.pick(tokens);
        while (!dice.oneIn(10) && "(){}[];,.".contains(victim.group())) {
            victim = dice.pick(tokens);
        }
        boolean isWord = Character.isJavaIdentifierPart(victim.group().charAt(0));
        List<String> alike = new ArrayList<>();
        for (MatchResult token : tokens) {
            if (Character.isJavaIdentifierPart(token.group().charAt(0)) == isWord) {
                alike.add(token.group());
            }
        }
        String replacement = switch (dice.below(8)) {
            case 0 -> "";
            case 1, 2, 3 -> dice.pick(alike);
            default -> dice.word(STRANGERS).replace('~', ' ');
        };
        return source.substring(0, victim.start()) + " " + replacement + " " + source.substring(victim.end());
    }
}

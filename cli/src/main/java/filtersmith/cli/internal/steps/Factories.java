package filtersmith.cli.internal.steps;

import static java.util.Objects.requireNonNull;

import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.messages.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The factory methods of a step, and the choice among them by the arguments that were written. */
record Factories(String step, List<FactoryMethod> all) {
    /** The argument that picks one of several factory methods with the same parameters. */
    private static final String SELECTOR = "factory";

    /** Returns each way to write the step. */
    List<String> usages() {
        List<String> usages = new ArrayList<>();
        for (FactoryMethod factory : all) {
            String selector =
                    all.stream().anyMatch(factory::isConfusableWith) ? ":" + SELECTOR + "=" + factory.name() : "";
            StringBuilder usage = new StringBuilder(step + selector);
            for (Slot slot : factory.slots()) {
                String part = (usage.length() == step.length() ? ":" : ",") + slot.usage();
                usage.append(slot.isRequired() ? part : "[" + part + "]");
            }
            usages.add(usage.toString());
        }
        return usages;
    }

    Optional<String> takeShared(String key, Map<String, String> arguments) {
        boolean isParameter = all.stream().anyMatch(each -> each.keys().contains(key));
        return Optional.ofNullable(isParameter ? null : arguments.remove(key));
    }

    /**
     * Calls the factory that has these names. Among overloads, it is the narrowest that can read the values.
     *
     * @param output the one of a filter's several images to keep
     */
    Object call(Map<String, String> arguments, @Nullable String output) {
        List<FactoryMethod> candidates = matching(selected(arguments), arguments.keySet());
        Failure unreadable = null;
        for (FactoryMethod factory : candidates) {
            if (candidates.stream().anyMatch(factory::isConfusableWith)) {
                throw misuse("Several factories take these parameters, so name one.");
            }
            Object[] values;
            try {
                values = factory.slots().stream()
                        .map(slot -> slot.fill(arguments))
                        .toArray();
            } catch (Failure e) {
                unreadable = e;
                continue;
            }
            return factory.invoke(values, output);
        }
        throw requireNonNull(unreadable);
    }

    /** Takes the selector out of the arguments, and returns the factories that it leaves. */
    private List<FactoryMethod> selected(Map<String, String> arguments) {
        String wanted = takeShared(SELECTOR, arguments).orElse(null);
        if (wanted == null) {
            return all;
        }
        List<String> names = all.stream().map(FactoryMethod::name).distinct().toList();
        if (!names.contains(wanted)) {
            throw Choices.refusal(wanted, names);
        }
        return all.stream().filter(each -> each.name().equals(wanted)).toList();
    }

    private List<FactoryMethod> matching(List<FactoryMethod> offered, Set<String> keys) {
        List<String> known =
                offered.stream().flatMap(each -> each.keys().stream()).toList();
        for (String key : keys) {
            if (!known.contains(key)) {
                throw misuse("There is no parameter '" + key + "'." + Suggestions.didYouMean(key, known));
            }
        }
        List<FactoryMethod> accepting =
                offered.stream().filter(each -> each.keys().containsAll(keys)).toList();
        if (accepting.isEmpty()) {
            throw misuse("The parameters " + String.join(", ", keys) + " do not go together.");
        }
        List<FactoryMethod> complete = accepting.stream()
                .filter(each -> keys.containsAll(each.requiredKeys()))
                .toList();
        if (complete.isEmpty()) {
            List<String> missing = new ArrayList<>(accepting.get(0).requiredKeys());
            missing.removeAll(keys);
            throw misuse("It needs a value for " + String.join(" and ", missing) + ".");
        }
        return complete;
    }

    private Failure misuse(String problem) {
        return Failure.usage(problem + " Write " + String.join(" or ", usages()));
    }
}

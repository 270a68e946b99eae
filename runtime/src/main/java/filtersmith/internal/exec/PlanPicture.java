package filtersmith.internal.exec;

import static java.util.stream.Collectors.toSet;

import filtersmith.internal.backend.Pass;
import filtersmith.internal.graph.Node;
import java.util.List;
import java.util.Set;

/** Writes a plan in Graphviz's DOT language: a box for each pass, around its steps. */
public final class PlanPicture {
    private final StringBuilder text = new StringBuilder("digraph plan {\n");

    /** Starts a picture under a title, whose lines stay apart. */
    public PlanPicture(String title) {
        line("label=" + quoted(title) + "; labelloc=t;");
        line("node [shape=box];");
    }

    /** Draws an image that goes through memory as a solid arrow, and one that stays within its kernel as a dashed one. */
    public PlanPicture add(Plan plan) {
        List<Node> inputs = plan.flow().inputs();
        for (int i = 0; i < inputs.size(); i++) {
            addEnd("n" + inputs.get(i).id(), "input " + (i + 1), inputs.get(i));
        }
        for (int i = 0; i < plan.passCount(); i++) {
            addPass(plan, i);
        }
        List<Node> results = plan.flow().results();
        for (int i = 0; i < results.size(); i++) {
            addEnd("result" + i, "result " + (i + 1), results.get(i));
            line("n" + results.get(i).id() + " -> result" + i + ";");
        }
        return this;
    }

    private void addEnd(String name, String role, Node node) {
        String content =
                node.measures() ? PlanText.resultOf(node) : node.shape().toString();
        line(name + " [shape=ellipse, label=" + quoted(role + "\n" + content) + "];");
    }

    private void addPass(Plan plan, int index) {
        PlannedPass pass = plan.passes().get(index);
        List<? extends Node> nodes = pass instanceof PlacedPass kernels
                ? kernels.pass().steps().stream().map(Pass.Step::node).toList()
                : pass.targets();
        List<String> names = pass.names();
        line("subgraph cluster" + index + " {");
        line("  style=rounded; labeljust=l; label=" + quoted((index + 1) + ". " + PlanText.trafficOf(plan, pass))
                + ";");
        for (int i = 0; i < nodes.size(); i++) {
            String label = names.get(Math.min(i, names.size() - 1)) + "\n" + PlanText.resultOf(nodes.get(i));
            line("  n" + nodes.get(i).id() + " [label=" + quoted(label) + "];");
        }
        line("}");
        Set<Integer> stored = pass.sources().stream().map(Node::id).collect(toSet());
        for (Node node : nodes) {
            node.inputs().stream()
                    .map(Node::id)
                    .distinct()
                    .forEach(id ->
                            line("n" + id + " -> n" + node.id() + (stored.contains(id) ? ";" : " [style=dashed];")));
        }
    }

    private void line(String line) {
        text.append("  ").append(line).append('\n');
    }

    /** Graphviz expands both backslashes and HTML's entities in a label. */
    private static String quoted(String label) {
        String plain = label.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
        return '"' + plain.replace("\n", "\\n").replaceAll("\\p{Cc}", " ") + '"';
    }

    @Override
    public String toString() {
        return text + "}\n";
    }
}

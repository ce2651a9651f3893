package jcuda.compat.cpu.internal.graph;

import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED;
import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED;
import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_GRAPH;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.device.Command;
import jcuda.compat.cpu.internal.device.CpuGraph;
import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.GraphMemory;
import jcuda.compat.cpu.internal.device.GraphNode;

/**
 * A graph as it was at one moment, with its nodes in an order in which they can run one after the other. CUDA does not
 * promise that branches run at the same time.
 */
record Schedule(List<Step> steps) implements Command {
    /**
     * One node.
     *
     * @param node its handle
     * @param dependencies the places of the steps that it waits for
     */
    record Step(long node, List<Integer> dependencies, Command command) {}

    /**
     * Why one schedule cannot take the commands of another.
     *
     * @param result a {@code CUgraphExecUpdateResult}
     * @param node the handle of the other's node that is to blame, or 0
     */
    record Mismatch(int result, long node, String explanation) {}

    static Schedule of(CpuGraph graph) {
        Map<GraphNode, Integer> places = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        for (GraphNode node : graph.inOrder()) {
            places.put(node, steps.size());
            Command command = node.command() instanceof CpuGraph child ? of(child) : node.command();
            steps.add(new Step(
                    node.handle(), node.dependencies().stream().map(places::get).toList(), command));
        }
        return new Schedule(steps);
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_GRAPH;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        steps.forEach(step -> step.command.enqueueOn(stream));
    }

    @Override
    public boolean canBecome(Command other) {
        return other instanceof Schedule schedule && mismatchWith(schedule).isEmpty();
    }

    Stream<GraphMemory> allocations() {
        return steps.stream()
                .map(Step::command)
                .filter(GraphMemory.class::isInstance)
                .map(GraphMemory.class::cast);
    }

    /** The command of a node, which may be in a child. */
    Optional<Command> commandOf(long node) {
        return steps.stream()
                .flatMap(step -> step.node == node
                        ? Stream.of(step.command)
                        : step.command instanceof Schedule child ? child.commandOf(node).stream() : Stream.empty())
                .findFirst();
    }

    /** The same with another command for one node. */
    Schedule with(long node, Command replacement) {
        return mapped(place -> {
            Step step = steps.get(place);
            if (step.node == node) {
                return merged(step.command, replacement);
            }
            return step.command instanceof Schedule child ? child.with(node, replacement) : step.command;
        });
    }

    /** The same with all commands of one that matches. The program still names the nodes by their old handles. */
    Schedule withCommandsOf(Schedule other) {
        return mapped(place -> merged(steps.get(place).command, other.steps.get(place).command));
    }

    Optional<Mismatch> mismatchWith(Schedule other) {
        if (steps.size() != other.steps.size()) {
            return mismatch(CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, 0, "the number of nodes differs");
        }
        return IntStream.range(0, steps.size())
                .mapToObj(place -> mismatchOf(steps.get(place), other.steps.get(place)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Mismatch> mismatchOf(Step own, Step other) {
        if (!own.dependencies.equals(other.dependencies)) {
            return mismatch(CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, other.node, "a node has other dependencies");
        } else if (own.command.nodeType() != other.command.nodeType()) {
            return mismatch(CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED, other.node, "a node has another type");
        } else if (own.command instanceof Schedule child && other.command instanceof Schedule otherChild) {
            return child.mismatchWith(otherChild);
        }
        return own.command.canBecome(other.command)
                ? Optional.empty()
                : mismatch(CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED, other.node, "a node has changed too much");
    }

    private static Optional<Mismatch> mismatch(int result, long node, String explanation) {
        return Optional.of(new Mismatch(result, node, explanation));
    }

    private static Command merged(Command old, Command replacement) {
        return old instanceof Schedule child && replacement instanceof Schedule other
                ? child.withCommandsOf(other)
                : replacement;
    }

    private Schedule mapped(IntFunction<Command> commands) {
        return new Schedule(IntStream.range(0, steps.size())
                .mapToObj(
                        place -> new Step(steps.get(place).node, steps.get(place).dependencies, commands.apply(place)))
                .toList());
    }
}

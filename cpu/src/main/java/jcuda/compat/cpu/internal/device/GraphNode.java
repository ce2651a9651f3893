package jcuda.compat.cpu.internal.device;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** A node of a graph. Its graph guards it. */
public final class GraphNode {
    public static final HandleTable<GraphNode> HANDLES = new HandleTable<>("node", Status.INVALID_VALUE);

    private final CpuGraph graph;
    private final long original;
    private final Set<GraphNode> dependencies = new LinkedHashSet<>();
    private final Set<GraphNode> dependents = new LinkedHashSet<>();
    private final long handle;
    private volatile Command command;

    GraphNode(CpuGraph graph, Command command, long original) {
        this.graph = graph;
        this.command = command;
        this.original = original;
        this.handle = HANDLES.add(this);
    }

    public long handle() {
        return handle;
    }

    public CpuGraph graph() {
        return graph;
    }

    /** The handle of the node that it is a clone of, or 0. */
    public long original() {
        return original;
    }

    public Command command() {
        return command;
    }

    /** For a function that takes only one kind of node. */
    public <T extends Command> T command(Class<T> kind) {
        Command present = command;
        StatusException.require(kind.isInstance(present), "this function does not take a node of that kind");
        return kind.cast(present);
    }

    /** Takes a command of the kind that it has. */
    public void setCommand(Command replacement) {
        command(replacement.getClass());
        command = replacement;
    }

    /** The nodes that it waits for, in the order in which their edges were added. */
    public List<GraphNode> dependencies() {
        synchronized (graph) {
            return List.copyOf(dependencies);
        }
    }

    public List<GraphNode> dependents() {
        synchronized (graph) {
            return List.copyOf(dependents);
        }
    }

    boolean follows(GraphNode other) {
        return dependencies.contains(other);
    }

    void follow(GraphNode other) {
        dependencies.add(other);
        other.dependents.add(this);
    }

    void stopFollowing(GraphNode other) {
        dependencies.remove(other);
        other.dependents.remove(this);
    }
}

package jcuda.compat.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import org.jspecify.annotations.Nullable;

/** What an executable graph refers to. Java's objects are kept until the launches that used them have run. */
public final class ExecutableReferences {
    private static final Attachment<ExecutableReferences> OF_EXECUTABLE = new Attachment<>(ExecutableReferences.class);

    /** CUDA runs an executable's launches in order, whatever their streams, so only the last one matters. */
    private final LastLaunch lastLaunch = new LastLaunch();

    private Map<Long, NodeReferences> byNode = new HashMap<>();
    private int hostNodes;
    private boolean hasJavaObjects;
    private boolean hasClosableBuffers;
    private boolean hasRefills;

    /** False once a node that we could not identify has been changed, since any entry may then be out of date. */
    private boolean exact;

    /** The value of {@link NativeObject#watchedEnds} when all was last found to be there. */
    private int checkedAt;

    private ExecutableReferences() {}

    /** Records a new executable. It ends with the current context only if it has work there, as host nodes are. */
    public static NativeObject instantiated(long handle, @Nullable NativeObject graph) {
        NodeReferences all = GraphReferences.all(graph);
        NativeObject current = Contexts.current();
        boolean runsHere = !all.hostFunctions().isEmpty()
                || all.objects().stream().anyMatch(object -> object.context() == current);
        NativeObject executable = ObjectKind.EXECUTABLE.create(handle, runsHere ? current : null);
        executable.set(OF_EXECUTABLE, new ExecutableReferences());
        updated(executable, graph);
        return executable;
    }

    /** Replaces all references with those of a graph. Null stands for none. */
    public static void updated(@Nullable NativeObject executable, @Nullable NativeObject graph) {
        ExecutableReferences references = of(executable);
        if (references == null) {
            GraphReferences.keepForGood(GraphReferences.all(graph));
        } else {
            references.replaceAll(GraphReferences.byNode(graph));
        }
    }

    public static void nodeUpdated(@Nullable NativeObject executable, long node, NodeReferences replacement) {
        ExecutableReferences references = of(executable);
        if (references == null) {
            GraphReferences.keepForGood(replacement);
        } else {
            references.replace(node, replacement);
        }
    }

    /** Launches an executable with the given call, and returns its status. */
    public static int launch(@Nullable NativeObject executable, long stream, IntSupplier call) {
        ExecutableReferences references = of(executable);
        return references == null ? call.getAsInt() : references.launch(stream, call);
    }

    /** Names something that a launch would use and that has ended, or returns null. */
    public static @Nullable String whatHasEnded(@Nullable NativeObject executable) {
        ExecutableReferences references = of(executable);
        return references == null ? null : references.whatHasEnded();
    }

    /** Whether any of its work belongs to a context that has ended. CUDA then crashes even on destroying it. */
    public static boolean hasLostAContext(@Nullable NativeObject executable) {
        ExecutableReferences references = of(executable);
        return references != null && references.hasLostAContext();
    }

    private static @Nullable ExecutableReferences of(@Nullable NativeObject executable) {
        return executable == null ? null : executable.get(OF_EXECUTABLE);
    }

    private synchronized void replaceAll(Map<Long, NodeReferences> replacements) {
        if (hasJavaObjects) {
            lastLaunch.keepUntilDone(NodeReferences.union(byNode.values()));
        }
        byNode = replacements;
        NodeReferences all = NodeReferences.union(replacements.values());
        hostNodes = all.hostFunctions().size();
        hasJavaObjects = all.hasJavaObjects();
        hasClosableBuffers = false;
        hasRefills = false;
        noteBuffers(all);
        exact = true;
        checkedAt = NativeObject.watchedEnds() - 1;
    }

    private synchronized void replace(long node, NodeReferences replacement) {
        NodeReferences previous = byNode.put(node, replacement);
        if (previous == null) {
            exact = false;
        } else {
            hostNodes += replacement.hostFunctions().size()
                    - previous.hostFunctions().size();
            if (previous.hasJavaObjects()) {
                lastLaunch.keepUntilDone(previous);
            }
        }
        hasJavaObjects |= replacement.hasJavaObjects();
        noteBuffers(replacement);
    }

    private void noteBuffers(NodeReferences references) {
        for (CopiedBuffer copied : references.buffers()) {
            hasClosableBuffers |= memory().isClosable(copied.buffer());
            hasRefills |= copied.refill() != null;
        }
    }

    /** CUDA reads pageable memory in the call that launches a graph, and not when the node's turn comes. */
    private void refill() {
        for (NodeReferences node : byNode.values()) {
            node.buffers().stream()
                    .map(CopiedBuffer::refill)
                    .filter(Objects::nonNull)
                    .forEach(Runnable::run);
        }
    }

    private int launch(long stream, IntSupplier call) {
        int calls;
        boolean traced;
        synchronized (this) {
            calls = hostNodes;
            traced = hasJavaObjects;
            if (hasRefills) {
                refill();
            }
        }
        int status = Callbacks.launchHostNodes(calls, call);
        if (status == 0 && traced) {
            lastLaunch.mark(stream);
        }
        return status;
    }

    private synchronized @Nullable String whatHasEnded() {
        int ends = NativeObject.watchedEnds();
        if (!exact || (ends == checkedAt && !hasClosableBuffers)) {
            return null;
        }
        for (NodeReferences node : byNode.values()) {
            String ended = node.whatHasEnded();
            if (ended != null) {
                return ended;
            }
        }
        checkedAt = ends;
        return null;
    }

    private synchronized boolean hasLostAContext() {
        return whatHasEnded() != null
                && NodeReferences.union(byNode.values()).objects().stream()
                        .map(NativeObject::context)
                        .anyMatch(context -> context != null && context.hasEnded());
    }
}

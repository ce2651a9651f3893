package jcuda.compat.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.IntConsumer;
import jcuda.compat.internal.lifetime.NativeObject;
import org.jspecify.annotations.Nullable;

/**
 * What one or more nodes of a graph refer to.
 *
 * @param objects those of CUDA's that it crashes on when a graph outlives them
 * @param hostFunctions the actions of host nodes, one for each, which we keep alive
 * @param buffers the direct buffers of copy nodes, which we keep alive
 */
public record NodeReferences(List<NativeObject> objects, List<IntConsumer> hostFunctions, List<CopiedBuffer> buffers) {
    public static final NodeReferences NONE = new NodeReferences(List.of(), List.of(), List.of());

    /** For those of the objects that we know. */
    public static NodeReferences to(@Nullable NativeObject... objects) {
        List<NativeObject> known = new ArrayList<>(objects.length);
        for (NativeObject object : objects) {
            if (object != null) {
                object.watch();
                known.add(object);
            }
        }
        return new NodeReferences(known, List.of(), List.of());
    }

    public static NodeReferences toHostFunction(IntConsumer action) {
        return new NodeReferences(List.of(), List.of(action), List.of());
    }

    static NodeReferences union(Collection<NodeReferences> parts) {
        NodeReferences all = new NodeReferences(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (NodeReferences part : parts) {
            all.objects.addAll(part.objects);
            all.hostFunctions.addAll(part.hostFunctions);
            all.buffers.addAll(part.buffers);
        }
        return all;
    }

    public NodeReferences withBuffers(List<CopiedBuffer> direct) {
        return new NodeReferences(objects, hostFunctions, direct);
    }

    /** Names something that has ended, or returns null if all is there. */
    public @Nullable String whatHasEnded() {
        for (NativeObject object : objects) {
            if (object.hasEnded()) {
                return "what no longer exists: its " + object.kind() + " " + object.howItEnded();
            }
        }
        return buffers.stream().allMatch(copied -> memory().isOpen(copied.buffer()))
                ? null
                : "a buffer whose arena has been closed";
    }

    boolean hasJavaObjects() {
        return !hostFunctions.isEmpty() || !buffers.isEmpty();
    }
}

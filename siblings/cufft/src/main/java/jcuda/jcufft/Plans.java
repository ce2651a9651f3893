package jcuda.jcufft;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcufft.cufftType.CUFFT_C2R;
import static jcuda.jcufft.cufftType.CUFFT_D2Z;
import static jcuda.jcufft.cufftType.CUFFT_R2C;
import static jcuda.jcufft.cufftType.CUFFT_Z2D;
import static jcuda.jcufft.cufftType.CUFFT_Z2Z;

import java.util.Arrays;
import java.util.stream.Collectors;
import jcuda.compat.fft.internal.arguments.PlanLayout;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** Converts plans and their types for C, and knows which plans exist, with their layouts and streams. */
final class Plans {
    private static final ObjectKind KIND = ObjectKind.plain("plan");
    private static final Attachment<Extents> EXTENTS = new Attachment<>(Extents.class);

    /** What a plan's transforms touch. Working that out takes a good part of a small transform's time. */
    record Extents(PlanLayout.Extent apart, PlanLayout.Extent inPlace, boolean hasGaps) {}

    private Plans() {}

    /** Rejects a plan that has ended, unless a new one has its number. */
    static int in(Frame frame, String function, String parameter, cufftHandle plan) {
        NativeObject known = objectOf(plan);
        if (known != null && known.hasEnded()) {
            throw RejectedArgument.ofHandle("The plan " + known.howItEnded());
        }
        return plan.id();
    }

    /** JCuda takes any number that is no type for {@code CUFFT_C2C}. */
    static int in(Frame frame, String function, String parameter, int type) {
        return switch (type) {
            case CUFFT_R2C, CUFFT_C2R, CUFFT_D2Z, CUFFT_Z2D, CUFFT_Z2Z -> type;
            default -> CUFFT_C2C;
        };
    }

    static long out(Frame frame, String function, String parameter, cufftHandle plan) {
        return frame.slot();
    }

    static int store(long address, cufftHandle plan) {
        plan.standFor(KIND.create(memory().getInt(address), Contexts.current()));
        return 0;
    }

    static void describe(cufftHandle plan, int type, int batch, int... sizes) {
        String listed = Arrays.stream(sizes).mapToObj(String::valueOf).collect(Collectors.joining(","));
        plan.describe("dim=" + sizes.length + ",type=" + cufftType.stringFor(type) + ", size=(" + listed + ")"
                + (sizes.length == 1 ? ", batch=" + batch : ""));
    }

    static void made(cufftHandle plan, PlanLayout layout) {
        NativeObject known = objectOf(plan);
        if (known != null) {
            known.set(
                    EXTENTS,
                    new Extents(
                            layout.extent(false),
                            layout.extent(true),
                            !layout.advanced().isEmpty()));
        }
    }

    static void destroyed(cufftHandle plan) {
        NativeObject known = plan.lastKnown();
        if (known != null) {
            known.destroy();
        }
        DeviceScratch.trimPools();
    }

    /** Null for a handle that has no plan, or whose plan native code has made. */
    static @Nullable Extents extentsOf(cufftHandle plan) {
        NativeObject known = objectOf(plan);
        return known == null ? null : known.get(EXTENTS);
    }

    static void streamSet(cufftHandle plan, cudaStream_t stream) {
        HandleStreams.set(objectOf(plan), HandleLookup.objectOf(stream), PointerFields.handle(stream), null);
    }

    static long streamOf(cufftHandle plan) {
        return HandleStreams.streamOf(objectOf(plan));
    }

    static void requireStream(cufftHandle plan) {
        HandleStreams.requireStream(objectOf(plan));
    }

    private static @Nullable NativeObject objectOf(cufftHandle plan) {
        NativeObject known = plan.lastKnown();
        NativeObject live = known == null || known.hasEnded() ? KIND.findLive(plan.id()) : null;
        if (live == null) {
            return known;
        }
        plan.standFor(live);
        return live;
    }
}

package io.github.jcudacompat.recording;

import static io.github.jcudacompat.kit.recording.Recorder.ANY;
import static io.github.jcudacompat.kit.recording.Recorder.expecting;
import static io.github.jcudacompat.kit.recording.Recorder.taking;
import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUhostFn;
import jcuda.driver.JCudaDriver;

/** What must reach C for each irregular function of graphs, by the function's name. */
final class GraphCases {
    private static final long GRAPH = 0x1000;
    private static final long EXECUTABLE = 0x2000;
    private static final long NODE = 0x3000;
    private static final CUgraph IN_GRAPH = Legacy.withHandle(new CUgraph(), GRAPH);
    private static final CUgraphExec IN_EXECUTABLE = Legacy.withHandle(new CUgraphExec(), EXECUTABLE);
    private static final CUgraphNode AT_NODE = Legacy.withHandle(new CUgraphNode(), NODE);

    /** What CUDA was given for a host node. */
    private static final class AddedNode {
        final List<Object> runs = new CopyOnWriteArrayList<>();
        final CUhostFn function = runs::add;
        final ByteBuffer struct = ByteBuffer.allocate(16).order(ByteOrder.nativeOrder());

        AddedNode(Object userData) throws Exception {
            CUgraphNode added = new CUgraphNode();
            expecting(
                    "cuGraphAddHostNode",
                    taking(
                            c -> {
                                assertEquals(NODE, memory().getLong(c[2]));
                                struct.put(0, Recorder.bytesAt(c[4], 16), 0, 16);
                                memory().putLong(c[0], NODE);
                            },
                            ANY,
                            GRAPH,
                            ANY,
                            1,
                            ANY),
                    () -> JCudaDriver.cuGraphAddHostNode(
                            added, IN_GRAPH, new CUgraphNode[] {AT_NODE}, 1, parameters(function, userData)));
            assertEquals(AT_NODE, added);
        }

        void run() {
            Recorder.callBack(struct.getLong(0), struct.getLong(8), 0, 0);
        }

        CUDA_HOST_NODE_PARAMS get() throws Exception {
            CUDA_HOST_NODE_PARAMS result = new CUDA_HOST_NODE_PARAMS();
            expecting(
                    "cuGraphHostNodeGetParams",
                    taking(c -> Recorder.bytesAt(c[1], 16).put(struct.array()), NODE, ANY),
                    () -> JCudaDriver.cuGraphHostNodeGetParams(AT_NODE, result));
            return result;
        }
    }

    private GraphCases() {}

    static void cuGraphAddHostNode() throws Exception {
        AddedNode node = new AddedNode("data");

        node.run();
        System.gc();
        node.run();

        assertEquals(List.of("data", "data"), node.runs);
    }

    static void cuGraphHostNodeGetParams() throws Exception {
        AddedNode node = new AddedNode("data");

        assertEquals(List.of(node.function, "data"), List.of(node.get().fn, node.get().userData));
    }

    static void cuGraphHostNodeSetParams() throws Exception {
        assertReplaces(
                "cuGraphHostNodeSetParams",
                parameters -> JCudaDriver.cuGraphHostNodeSetParams(AT_NODE, parameters),
                NODE,
                ANY);
    }

    static void cuGraphExecHostNodeSetParams() throws Exception {
        assertReplaces(
                "cuGraphExecHostNodeSetParams",
                parameters -> JCudaDriver.cuGraphExecHostNodeSetParams(IN_EXECUTABLE, AT_NODE, parameters),
                EXECUTABLE,
                NODE,
                ANY);
    }

    static void cuGraphGetNodes() throws Exception {
        assertLists("cuGraphGetNodes", GRAPH, (nodes, count) -> JCudaDriver.cuGraphGetNodes(IN_GRAPH, nodes, count));
    }

    static void cuGraphGetRootNodes() throws Exception {
        assertLists(
                "cuGraphGetRootNodes",
                GRAPH,
                (nodes, count) -> JCudaDriver.cuGraphGetRootNodes(IN_GRAPH, nodes, count));
    }

    static void cuGraphNodeGetDependencies() throws Exception {
        assertLists(
                "cuGraphNodeGetDependencies",
                NODE,
                (nodes, count) -> JCudaDriver.cuGraphNodeGetDependencies(AT_NODE, nodes, count));
    }

    static void cuGraphNodeGetDependentNodes() throws Exception {
        assertLists(
                "cuGraphNodeGetDependentNodes",
                NODE,
                (nodes, count) -> JCudaDriver.cuGraphNodeGetDependentNodes(AT_NODE, nodes, count));
    }

    static void cuGraphGetEdges() throws Exception {
        CUgraphNode[] from = new CUgraphNode[3];
        CUgraphNode[] to = new CUgraphNode[1];

        expecting(
                "cuGraphGetEdges",
                taking(
                        c -> {
                            assertEquals(1, memory().getLong(c[3]));
                            memory().putLong(c[1], 5);
                            memory().putLong(c[2], 6);
                        },
                        GRAPH,
                        ANY,
                        ANY,
                        ANY),
                () -> JCudaDriver.cuGraphGetEdges(IN_GRAPH, from, to, new long[] {3}));

        assertEquals(List.of(5L, 6L), List.of(Legacy.valueOf(from[0]), Legacy.valueOf(to[0])));
    }

    static void cuGraphExecUpdate() throws Exception {
        CUgraphNode culprit = new CUgraphNode();
        int[] result = {0};

        expecting(
                "cuGraphExecUpdate_v2",
                taking(c -> Recorder.bytesAt(c[2], 24).putLong(3).putLong(NODE).putLong(7), EXECUTABLE, GRAPH, ANY),
                () -> JCudaDriver.cuGraphExecUpdate(IN_EXECUTABLE, IN_GRAPH, culprit, result));

        assertEquals(List.of(AT_NODE, 3), List.of(culprit, result[0]));
    }

    static void cuStreamGetCaptureInfo() throws Exception {
        int[] status = {0};
        long[] id = {0};

        expecting(
                "cuStreamGetCaptureInfo_v2",
                taking(
                        c -> {
                            memory().putInt(c[1], 1);
                            memory().putLong(c[2], 1L << 40);
                        },
                        DriverCases.STREAM,
                        ANY,
                        ANY,
                        0,
                        0,
                        0),
                () -> JCudaDriver.cuStreamGetCaptureInfo(DriverCases.ON_STREAM, status, id));

        assertEquals(List.of(1, 1L << 40), List.of(status[0], id[0]));
    }

    private static void assertReplaces(String symbol, ToIntFunction<CUDA_HOST_NODE_PARAMS> set, long... arguments)
            throws Exception {
        AddedNode node = new AddedNode("first");

        expecting(
                symbol,
                taking(c -> node.struct.put(0, Recorder.bytesAt(c[c.length - 1], 16), 0, 16), arguments),
                () -> set.applyAsInt(parameters(node.function, "second")));
        node.run();
        node.run();

        assertEquals(List.of("second", "second"), node.runs);
    }

    private static void assertLists(String symbol, long owner, BiFunction<CUgraphNode[], long[], Integer> list)
            throws Exception {
        CUgraphNode existing = new CUgraphNode();
        CUgraphNode[] nodes = {existing, null, null};
        long[] count = {0};

        expecting(symbol, taking(c -> memory().putLong(c[2], 9), owner, 0, ANY), () -> list.apply(null, count));
        assertEquals(9, count[0]);
        expecting(
                symbol,
                taking(
                        c -> {
                            assertEquals(3, memory().getLong(c[2]), "the count, capped by the array");
                            Recorder.bytesAt(c[1], 16).putLong(5).putLong(6);
                            memory().putLong(c[2], 2);
                        },
                        owner,
                        ANY,
                        ANY),
                () -> list.apply(nodes, count));

        assertEquals(List.of(2L, 5L, 6L), List.of(count[0], Legacy.valueOf(existing), Legacy.valueOf(nodes[1])));
        assertNull(nodes[2]);
    }

    private static CUDA_HOST_NODE_PARAMS parameters(CUhostFn function, Object userData) {
        CUDA_HOST_NODE_PARAMS parameters = new CUDA_HOST_NODE_PARAMS();
        parameters.fn = function;
        parameters.userData = userData;
        return parameters;
    }
}

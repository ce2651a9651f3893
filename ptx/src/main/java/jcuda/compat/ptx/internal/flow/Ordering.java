package jcuda.compat.ptx.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Orders the blocks that can be reached. The scheduler always runs the threads that are furthest behind in this order,
 * which is what brings them together again after a branch.
 *
 * <p>It finds the strongly connected components with Tarjan's algorithm. Each is a loop, whose inside is ordered in the
 * same way once the edges to its head are left out.
 */
final class Ordering {
    /** Deeper loops are taken as one, which keeps the time linear. */
    private static final int MAX_DEPTH = 32;

    /** The state of the search at one block. */
    private static final class Visit {
        final BasicBlock block;
        final int number;
        int lowest;
        int nextSuccessor;
        boolean assigned;

        Visit(BasicBlock block, int number) {
            this.block = block;
            this.number = number;
            this.lowest = number;
        }
    }

    private Ordering() {}

    static List<BasicBlock> from(BasicBlock first) {
        List<BasicBlock> ordered = new ArrayList<>();
        append(first, block -> true, 0, ordered);
        return ordered;
    }

    private static void append(BasicBlock head, Predicate<BasicBlock> inside, int depth, List<BasicBlock> ordered) {
        for (List<BasicBlock> component : components(head, inside)) {
            BasicBlock first = component.get(0);
            if (component.size() == 1) {
                ordered.add(first);
                first.loopEnd = first.successors.contains(first) ? first : null;
            } else if (depth < MAX_DEPTH) {
                append(first, new HashSet<>(component)::contains, depth + 1, ordered);
                first.loopEnd = ordered.get(ordered.size() - 1);
            } else {
                ordered.addAll(component);
                component.forEach(block -> block.loopEnd = ordered.get(ordered.size() - 1));
            }
        }
    }

    /** Each starts with its head, and comes before those that it leads to. */
    private static Deque<List<BasicBlock>> components(BasicBlock head, Predicate<BasicBlock> inside) {
        Deque<List<BasicBlock>> components = new ArrayDeque<>();
        Map<BasicBlock, Visit> visits = new HashMap<>(Map.of(head, new Visit(head, 0)));
        Deque<Visit> path = new ArrayDeque<>(visits.values());
        Deque<Visit> open = new ArrayDeque<>(path);
        while (!path.isEmpty()) {
            Visit visit = path.getFirst();
            if (visit.nextSuccessor < visit.block.successors.size()) {
                BasicBlock next = visit.block.successors.get(visit.nextSuccessor++);
                Visit known = visits.get(next);
                if (known == null && inside.test(next)) {
                    Visit added = new Visit(next, visits.size());
                    visits.put(next, added);
                    path.push(added);
                    open.push(added);
                } else if (known != null && !known.assigned && next != head) {
                    visit.lowest = Math.min(visit.lowest, known.number);
                }
            } else {
                path.pop();
                if (visit.lowest == visit.number) {
                    components.push(takeDownTo(visit, open));
                } else {
                    path.getFirst().lowest = Math.min(path.getFirst().lowest, visit.lowest);
                }
            }
        }
        return components;
    }

    private static List<BasicBlock> takeDownTo(Visit head, Deque<Visit> open) {
        List<BasicBlock> component = new ArrayList<>();
        while (!head.assigned) {
            open.getFirst().assigned = true;
            component.add(open.pop().block);
        }
        Collections.reverse(component);
        return component;
    }
}

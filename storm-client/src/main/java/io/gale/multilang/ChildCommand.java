package io.gale.multilang;

import java.util.List;
import java.util.Map;

/**
 * How to start a child.
 *
 * @param words the program and its arguments
 * @param variables what it gets beside the worker's environment
 * @param inResources whether it runs in the topology's {@code resources} folder, or in the worker's own
 */
public record ChildCommand(List<String> words, Map<String, String> variables, boolean inResources) {}

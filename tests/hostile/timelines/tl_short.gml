#moment 0
harmless();

#moment 2
harmless();

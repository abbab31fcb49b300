# Builds hanoi.so against an installed searchbench. Copy this folder to start your own puzzle.
cmake_minimum_required(VERSION 3.18)
project(hanoi C)
find_package(searchbench 1 REQUIRED)
searchbench_add_puzzle(hanoi SOURCES rules.c KERNEL kernel.h)

<template>
  <h1>Routes</h1>
</template>
